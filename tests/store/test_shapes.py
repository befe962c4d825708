import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.analysis.findings import Finding, State, Terms
from veridict.documents.model import Document, Span
from veridict.store import shapes
from veridict.store.errors import Damaged, FromNewerRelease
from veridict.store.shape import Shape
from veridict.voting.tally import Tally

numbers = st.floats(allow_nan=False, allow_infinity=False)
values = st.none() | st.booleans() | st.integers() | numbers | st.text() | st.tuples(st.text())


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.text(), st.dictionaries(st.text(), values, max_size=4))
def test_any_text_and_any_terms_come_back_exactly(text, terms):
    document = Document("text", text, ())
    finding = Finding("indemnity", State.FOUND, 0.5, (), Tally(), Terms(terms))
    assert shapes.DOCUMENT.unpack(shapes.DOCUMENT.pack(document)) == document
    assert repr(shapes.FINDING.unpack(shapes.FINDING.pack(finding))) == repr(finding)


def test_a_record_is_plain_json_under_its_version():
    assert Shape(Span).pack(Span(1, 5)) == b'{"version":1,"record":{"start":1,"end":5}}'


def test_an_older_version_is_upgraded_and_a_newer_one_is_refused():
    later = Shape(Span, upgrades=[lambda old: {"start": old[0], "end": old[1]}])
    assert later.unpack(b'{"version":1,"record":[1,5]}') == Span(1, 5)
    with pytest.raises(FromNewerRelease):
        Shape(Span).unpack(later.pack(Span(1, 5)))


@pytest.mark.parametrize("stored", [b"", b"[]", b'{"version":1,"record":{"start":"Pellwick"}}'])
def test_damage_is_reported_without_quoting_it(stored):
    with pytest.raises(Damaged, match=r"^a stored Span cannot be read$"):
        Shape(Span).unpack(stored)
