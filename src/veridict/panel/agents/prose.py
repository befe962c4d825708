"""A model's own words may hold no figure that its source lacks, and no claim about the market."""

import re
from collections.abc import Iterable
from functools import cached_property

from veridict.analysis.terms.patterns import pattern, plain
from veridict.analysis.terms.quantities.numbers import WORDS, read_number
from veridict.llm.asking import Rejected, Rejection
from veridict.llm.grounding import check_figures, check_number, figures
from veridict.panel.agents.figures import figures_in

_IN_WORDS = re.compile(rf"\b{WORDS}")
_FIGURE_OF_SPEECH = 2
"""As in "one-sided" and "the two parties". With a unit, these are checked like any figure."""
_DEALS = r"(?:[a-z&-]+ ){0,3}?(?:contracts|agreements|deals|transactions|licen[cs]es|spas|msas)\b"
_STATISTIC = pattern(rf"""
    (?:%|\bper ?cent|\bmajority|\bminority|\bhalf|\bthirds?|\bquarters?) of {_DEALS}
    |\b(?:most|few|many|(?:\d+|one|two|nine) (?:in|out of) (?:\d+|[a-z]+)) {_DEALS}
    |\b(?:market|industry)[ -](?:average|median|norm|range|standard|practice|data)
    |\b(?:off|below|above)[ -]market\b|\b(?:is|not) market\b(?![ -][a-z])|\bpercentile\b
    |\b(?:typical|usual|customar|common|normal|average|median)\w*\b[^.;]{{0,60}}?\d[\d.]* ?%
""")


class Shown:
    """All the text that a model was shown."""

    def __init__(self, shown: Iterable[str]) -> None:
        self._text = plain("\n".join(shown)).lower()

    def check(self, prose: str) -> None:
        words = plain(prose).lower()
        if not words:
            raise Rejected(Rejection.OFF_SCHEMA)
        # The figure in "2% of deals" may well stand in the clause, as a rate of interest.
        invented = any(found[0] not in self._text for found in _STATISTIC.finditer(words))
        if invented or not self._figures.issuperset(figures_in(words, articles=False)):
            raise Rejected(Rejection.NUMBER_NOT_IN_SOURCE)
        check_figures(words, self._text, self._numbers)
        for number in _numbers_in_words(words):
            if number > _FIGURE_OF_SPEECH:
                check_number(number, self._numbers)

    @cached_property
    def _figures(self) -> frozenset[str]:
        return frozenset(figures_in(self._text))

    @cached_property
    def _numbers(self) -> frozenset[float]:
        return frozenset([*_numbers_in_words(self._text), *figures(self._text)])


def _numbers_in_words(text: str) -> list[float]:
    return [read_number(words).value or 0 for words in _IN_WORDS.findall(text)]
