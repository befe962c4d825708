from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.documents.layout.assembly import assemble
from veridict.documents.layout.sheet import Affine, Fragment, Sheet
from veridict.documents.layout.wording import clean
from veridict.documents.model import Page, PageSource

TEXTS = st.sampled_from(["1.1", "(a)", "7", "Fees.", "shall pay the sum in non-", "and so on;"])
NOISE = st.text("ab A.-\xad\x02\t\nﬁ\u200b", max_size=12).map(clean).filter(bool)
PIECES = st.tuples(TEXTS | NOISE, st.integers(0, 500), st.integers(0, 20), st.booleans())


def sheet(number, pieces):
    fragments = [
        Fragment(text, x, x + 5 * len(text), 200 + 12 * row, 10, len(text) * bold)
        for text, x, row, bold in pieces
    ]
    return Sheet(Page(number, PageSource.TEXT), 612, 792, Affine(a=1 / 612, d=1 / 792), fragments)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(st.lists(PIECES, max_size=25), max_size=3))
def test_any_arrangement_gives_trimmed_blocks_and_true_offsets(pages):
    document = assemble("pdf", [sheet(n, pieces) for n, pieces in enumerate(pages, 1)])
    texts = [document.cut(block.span) for block in document.blocks]
    assert "\n".join(texts) == document.text
    assert all(text and text == text.strip() and "\xad" not in text for text in texts)
    assert all(b.style.emphasis <= b.span.end - b.span.start for b in document.blocks)
    assert all(a.span.end <= b.span.start for a, b in pairwise(document.lines))
    printed = "".join(document.cut(line.span) for line in document.lines)
    assert printed.replace(" ", "") == "".join(document.text.split())


def test_odd_characters_are_made_plain():
    assert clean(" ﬁnal\xa0 o\u200bﬀer\x00, non\u2011binding ") == "final offer, non-binding"
