import pytest

from veridict.documents.numerals import numeral


@pytest.mark.parametrize(
    ("number", "format", "shown"),
    [
        (7, "decimalZero", "07"),
        (49, "lowerRoman", "xlix"),
        (28, "lowerLetter", "bb"),
        (28, "upperAlpha", "AB"),
        (12, "ordinal", "12th"),
        (22, "ordinal", "22nd"),
        (21, "cardinalText", "Twenty-one"),
        (20, "ordinalText", "Twentieth"),
        (23, "ordinalText", "Twenty-third"),
        (3, "none", ""),
        (3, "koreanCounting", "3"),
        (10**9, "upperLetter", "1000000000"),
    ],
)
def test_a_number_is_written_in_its_format(number, format, shown):
    assert numeral(number, format) == shown
