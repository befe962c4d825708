import pytest

from veridict.panel.agents.figures import figures_in


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("within thirty (30) days of the invoice", ["30 days"]),
        ("no later than 30 DAYS", ["30 days"]),
        ("ten Business Days", ["10 business days"]),
        ("within forty-eight (48) hours", ["48 hours"]),
        ("on or before March 3, 2026", ["2026-03-03"]),
        ("0.75% of the Price", ["0.75%"]),
        ("0.00125 percent", ["0.00125%"]),
        ("two per cent (2%)", ["2%"]),
        ("US$1.5 million", ["$1,500,000"]),
        ("$1,500,000.01", ["$1,500,000.01"]),
        ("€1,500,000", ["EUR 1,500,000"]),
        ("the greater of $900 and twice the fees for a year", ["$900", "2 times", "1 year"]),
        ("3x the fees under Section 4.2", ["3 times"]),
        ("[***] days", ["[redacted]"]),
        ("promptly", []),
    ],
)
def test_figures_are_written_one_way_and_never_rounded(words, figures):
    assert figures_in(words) == figures
