"""A review is stored a line at a time, as the same JSON as any other record."""

import pytest

from tests.support.amended_room import amended_desk
from veridict.results.review import Review
from veridict.store import review_shape
from veridict.store.errors import Damaged
from veridict.store.shape import Shape
from veridict.store.shapes import REVIEW

WHOLE = Shape(Review, compressed=True)


@pytest.fixture(scope="module")
def review():
    return amended_desk().review


@pytest.mark.parametrize("chunk", [7, 1 << 18])
def test_each_reader_opens_what_the_other_wrote(review, chunk, monkeypatch):
    monkeypatch.setattr(review_shape, "_CHUNK", chunk)
    awkward = review.model_copy(update={"notices": ('\n],\n],"families":[\n',)})
    for one in (awkward, Review(max_error=0.01, documents=())):
        assert REVIEW.unpack(REVIEW.pack(one)) == one
        assert WHOLE.unpack(REVIEW.pack(one)) == one
        assert REVIEW.unpack(WHOLE.pack(one)) == one


def test_a_family_shares_the_cells_that_no_amendment_touched(review):
    opened = REVIEW.unpack(REVIEW.pack(review))
    files = {file.path: file for file in opened.documents}
    pairs = [
        (cell, files[family.documents[0]].provisions[key])
        for family in opened.families
        for key, cell in family.provisions.items()
    ]
    assert {(ours == signed, ours is signed) for ours, signed in pairs} == {
        (True, True),
        (False, False),
    }


def test_one_that_is_cut_short_is_refused(review):
    packed = REVIEW.pack(review)
    for length in (0, 1, len(packed) // 2, len(packed) - 1):
        with pytest.raises(Damaged):
            REVIEW.unpack(packed[:length])
