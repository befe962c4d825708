from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.analysis.facts.dates import Calendar


def read(text):
    return Calendar(text).dates(0, len(text))


@pytest.mark.parametrize(
    "written",
    [
        *("March 23, 2025", "MARCH 23RD 2025", "Mar. 23, 2025", "March 23 r d , 2025"),
        *("23 March 2025", "23rd of March, 2025", "the 23rd day of March, 2025", "23-Mar-25"),
        *("the twenty-third day of March 2025", "this _23_ day of __March__, 2025"),
        *("2025-03-23", "2025/3/23", "3/23/2025", "23/03/25", "23.03.2025", "3-23-25"),
        *("March\u00a023,\u00a02025", "March the 23rd, 2025", "23rd (twenty-third) March 2025"),
    ],
)
def test_every_common_way_to_write_a_date_is_read(written):
    assert [(d.value, d.ambiguous) for d in read(written)] == [(date(2025, 3, 23), False)]


@pytest.mark.parametrize(
    "written",
    [
        *("March __, 2025", "March [●], 2025", "March 2025", "[***], 2025", "March 3, 20__"),
        *("this ___ day of March, 2025", "as of [***]", "February 30, 2025"),
    ],
)
def test_no_day_is_invented_for_an_incomplete_date(written):
    assert [d.value for d in read(written)] == [None]


@pytest.mark.parametrize("text", ["Section 1.2.10", "call 555-12-2025-88", "it may 3 times"])
def test_other_numbers_are_not_dates(text):
    assert [d for d in read(text) if d.value] == []


@pytest.mark.parametrize(
    ("elsewhere", "month", "ambiguous"),
    [
        ("", 3, True),
        ("It ends on 31/12/2027.", 4, False),
        ("It ends on 12/31/2027.", 3, False),
        ("Dates are DD/MM/YYYY.", 4, False),
        ("It ends on 12/31/2027 or 31/01/2028.", 3, True),
        ("It ends on 5 June 2027.", 4, True),
        ("The courts of England decide.", 4, True),
    ],
)
def test_day_and_month_are_ambiguous_unless_the_text_shows_its_order(elsewhere, month, ambiguous):
    first = read(f"03/04/2025. {elsewhere}")[0]
    assert (first.value.month, first.ambiguous) == (month, ambiguous)


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1950, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%B %d, %Y", "%d %b %Y", "%Y-%m-%d", "%d day of %B, %Y"]),
)
def test_a_written_date_comes_back_with_its_span(day, layout):
    written = day.strftime(layout)
    text = f"made on {written} in Ohio"
    (mention,) = read(text)
    assert (mention.value, text[mention.span.start : mention.span.end]) == (day, written)
