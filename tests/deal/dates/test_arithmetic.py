from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.analysis.particulars.durations.records import Length
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.arithmetic import (
    ONE_DAY,
    last_day,
    last_weekday,
    parse_length,
    shift,
    terms_to_reach,
)

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
days = st.dates(date(1980, 1, 1), date(2100, 1, 1))
lengths = st.builds(Length, st.integers(1, 40), st.sampled_from(Unit))


@pytest.mark.parametrize(
    ("first", "length", "last"),
    [
        ("2023-03-01", "1 year", "2024-02-29"),
        ("2024-03-01", "1 year", "2025-02-28"),
        ("2024-02-29", "1 year", "2025-02-28"),
        ("2024-02-29", "4 years", "2028-02-28"),
        ("2025-01-31", "1 month", "2025-02-28"),
        ("2025-01-28", "1 month", "2025-02-27"),
        ("2025-12-01", "18 months", "2027-05-31"),
        ("2025-01-01", "90 days", "2025-03-31"),
        ("2025-01-01", "2 weeks", "2025-01-14"),
    ],
)
def test_a_term_counts_its_first_day(first, length, last):
    assert last_day(date.fromisoformat(first), parse_length(length)) == date.fromisoformat(last)


@pytest.mark.parametrize(
    ("day", "length", "earlier"),
    [
        ("2027-05-31", "3 months", "2027-02-28"),
        ("2028-05-31", "3 months", "2028-02-29"),
        ("2027-05-31", "90 days", "2027-03-02"),
        ("2027-01-18", "1 business day", "2027-01-15"),
        ("2027-01-17", "5 business days", "2027-01-11"),
    ],
)
def test_notice_is_counted_back_in_its_own_unit(day, length, earlier):
    assert shift(date.fromisoformat(day), parse_length(length), -1) == date.fromisoformat(earlier)


@seeded
@given(days, st.integers(1, 60), st.sampled_from([1, -1]))
def test_business_days_agree_with_counting_one_by_one(day, count, sign):
    passed = (day + timedelta(days=sign * n) for n in range(1, 100))
    weekdays = [each for each in passed if each.weekday() < 5]
    assert shift(day, Length(count, Unit.BUSINESS_DAYS), sign) == weekdays[count - 1]


@seeded
@given(days, st.integers(-200, 200))
def test_months_keep_the_day_or_stop_at_the_end_of_the_month(day, count):
    moved = shift(day, Length(1, Unit.MONTHS), count)
    assert (moved.year - day.year) * 12 + moved.month - day.month == count
    assert moved.day == day.day or (moved.day < day.day and (moved + ONE_DAY).day == 1)


@seeded
@given(days, lengths, st.integers(0, 9000))
def test_renewals_reach_a_day_and_go_no_further(first, length, ahead):
    day = first + timedelta(days=ahead)
    times = terms_to_reach(first, length, day)
    assert last_day(first, length, times - 1) < day <= last_day(first, length, times)


@seeded
@given(days, st.integers(1, 36), st.integers(1, 40))
def test_terms_from_the_first_of_a_month_always_end_with_a_month(day, months, times):
    assert (last_day(day.replace(day=1), Length(months, Unit.MONTHS), times) + ONE_DAY).day == 1


@seeded
@given(days)
def test_only_a_weekend_moves_and_it_moves_to_the_friday_before(day):
    moved = last_weekday(day)
    assert (
        moved == day if day.weekday() < 5 else moved.weekday() == 4 and 0 < (day - moved).days < 3
    )


@seeded
@given(lengths)
def test_a_length_is_read_back_as_it_is_written(length):
    assert parse_length(str(length)) == length
