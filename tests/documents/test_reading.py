import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.emails import message, ole_file, outlook_message
from tests.support.word import paragraph, word_file
from tests.support.zips import zipped
from veridict.documents.errors import ReadError, Unreadable
from veridict.documents.limits import Limits, ReadOptions
from veridict.documents.reading import read_document
from veridict.documents.room import walk

CLAUSE = "Supplier shall not assign this Agreement without the consent of Customer."
SAMPLES = {
    "text": CLAUSE.encode(),
    "html": f"<html><style>p {{color: red}}</style><ol><li><p>{CLAUSE}</p></ol></html>".encode(),
    "docx": word_file(paragraph(CLAUSE)),
    "email": message(CLAUSE).as_bytes(),
}
CONTAINERS = [
    zipped({"a.txt": CLAUSE, "b.docx": SAMPLES["docx"]}),
    ole_file(outlook_message(CLAUSE, {"a.txt": b"x", "b": outlook_message(embedded=True)})),
    message(CLAUSE, {"a.txt": b"x"}).as_bytes(),
]


@pytest.mark.parametrize("format", SAMPLES)
def test_each_format_gives_the_same_clause(format):
    document = read_document(SAMPLES[format], "upload")
    assert document.format == format
    assert document.text.endswith(CLAUSE)
    assert document.page_at(0) is None


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("limits", [Limits(file_bytes=50), Limits(text_characters=50)])
def test_a_file_past_a_limit_is_refused(format, limits):
    with pytest.raises(Unreadable, match="limit"):
        read_document(SAMPLES[format], "upload", ReadOptions(limits))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from([*SAMPLES.values(), *CONTAINERS]), st.data())
def test_a_damaged_file_is_listed_and_gives_a_document_or_a_reason(tmp_path_factory, sample, data):
    damaged = bytearray(sample)
    places = st.integers(0, len(sample) - 1)
    for place, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=6)):
        damaged[place] = byte
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(damaged[: data.draw(st.none() | places)])

    entries = list(walk([path]))

    assert entries
    for entry in (entry for entry in entries if entry.data is not None):
        with contextlib.suppress(ReadError):
            document = read_document(entry.data, entry.path)
            assert [document.cut(block.span) for block in document.blocks] == document.text.split(
                "\n"
            )
