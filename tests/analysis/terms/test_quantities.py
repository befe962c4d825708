import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.analysis.terms.quantities.money import DOLLAR, sums
from veridict.analysis.terms.quantities.numbers import Figure, percentages, read_number
from veridict.analysis.terms.quantities.periods import Unit, periods

seeded = settings(derandomize=True, deadline=None, max_examples=150)

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))


def spell(number, british=False):
    for size, name in SCALES:
        if number >= size:
            many, rest = divmod(number, size)
            joint = " and " if british and rest < 100 else " "
            return f"{spell(many, british)} {name}" + (joint + spell(rest, british)) * bool(rest)
    if number < 20:
        return SMALL.split()[number]
    return TENS.split()[number // 10] + f"-{spell(number % 10)}" * bool(number % 10)


@seeded
@given(st.integers(1, 10**11), st.booleans())
def test_a_sum_in_words_has_the_value_that_was_spelt(number, british):
    (money,) = sums(f"not more than {spell(number, british)} euros in all")

    assert (money.figure, money.currency) == (Figure(number), "EUR")


@seeded
@given(st.integers(0, 10**10), st.integers(0, 99), st.sampled_from([",.", ".,", " ,", "'."]))
def test_a_sum_with_cents_reads_the_same_in_every_national_format(whole, cents, marks):
    written = f"{whole:,}".replace(",", marks[0]) + f"{marks[1]}{cents:02}"

    (money,) = sums(f"a cap of chf {written}, and no more")

    assert money.figure == Figure(float(f"{whole}.{cents:02}"))


@seeded
@given(st.integers(1, 999), st.integers(1, 999))
def test_words_give_a_period_its_value_and_digits_that_differ_put_it_in_doubt(words, digits):
    (period,) = periods(f"on {spell(words)} ({digits}) days' notice")

    assert period.figure == Figure(words, doubtful=words != digits)


@seeded
@given(st.integers(1, 10**8), st.integers(1, 10**8))
def test_a_sum_written_twice_is_one_sum_and_is_in_doubt_when_the_two_differ(words, digits):
    (money,) = sums(f"{spell(words)} pounds (£{digits:,})")

    assert money.figure == Figure(words, doubtful=words != digits)


@seeded
@given(st.text("0123456789.,' $€%()[]*_-dayonemil", max_size=40))
def test_any_jumble_of_figures_gives_spans_inside_the_text(text):
    for found in (*sums(text), *periods(text), *percentages(text)):
        assert 0 <= found.start < found.end <= len(text)


@pytest.mark.parametrize(
    ("text", "value", "currency"),
    [
        ("$5m", 5_000_000, DOLLAR),
        ("us$1.5 million", 1_500_000, "USD"),
        ("c$250k", 250_000, "CAD"),
        ("£1.125 million", 1_125_000, "GBP"),
        ("1,5 mio. eur", 1_500_000, "EUR"),
        ("2.500.000 €", 2_500_000, "EUR"),
        ("inr 1,50,00,000", 15_000_000, "INR"),
        ("half a million euros", 500_000, "EUR"),
        ("one and a half million pounds", 1_500_000, "GBP"),
        ("ten thousand and 00/100 u.s. dollars ($10,000.00)", 10_000, "USD"),
    ],
)
def test_sums_are_read_with_their_scale_and_currency(text, value, currency):
    assert [(m.figure, m.currency) for m in sums(text)] == [(Figure(value), currency)]


@pytest.mark.parametrize("text", ["$[***]", "$ [redacted]", "eur ____", "$xxxx", "[●] euros"])
def test_a_redacted_sum_has_no_value_and_is_in_doubt(text):
    assert [money.figure for money in sums(text)] == [Figure(None, doubtful=True)]


@pytest.mark.parametrize("text", ["section 12.5", "30 days", "in europe 5 times", "a decade 3"])
def test_a_number_with_no_currency_is_not_a_sum(text):
    assert sums(text) == []


def test_one_point_before_three_digits_may_be_a_decimal_and_is_in_doubt():
    assert read_number("1.250") == Figure(1250, doubtful=True)


@pytest.mark.parametrize(
    ("text", "unit", "days", "months"),
    [
        ("90 (ninety) calendar days", Unit.DAYS, 90, 3),
        ("ten business days", Unit.BUSINESS_DAYS, 10, 0.3),
        ("a fortnight", Unit.WEEKS, 14, 0.5),
        ("a six-month term", Unit.MONTHS, 180, 6),
        ("twelve (12) months", Unit.MONTHS, 365, 12),
        ("two further years", Unit.YEARS, 730, 24),
        ("the third anniversary", Unit.YEARS, 1095, 36),
        ("[***] days", Unit.DAYS, None, None),
    ],
)
def test_periods_keep_their_unit_and_convert(text, unit, days, months):
    assert [(p.unit, p.days, p.months) for p in periods(text)] == [(unit, days, months)]


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("fifty percent (50%)", Figure(50)),
        ("fifty (50%) percent", Figure(50)),
        ("30 per cent.", Figure(30)),
        ("49.9%", Figure(49.9)),
        ("forty percent (50%)", Figure(40, doubtful=True)),
    ],
)
def test_percentages_are_read_once(text, figure):
    assert [share.figure for share in percentages(text)] == [figure]
