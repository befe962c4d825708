"""How long a party must wait before it may terminate for convenience."""

import re

from veridict.analysis.terms.passage import Passage
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.quantities.periods import Period, periods
from veridict.analysis.terms.readers.wording import notice_periods

_BEFORE = pattern(r"""
    \b(?P<turn>after|following|from|once|until|before|prior to|during|within|in|for|earlier than
    |sooner than|beginning|starting|commencing|expiry of|end of|expiration of)
    (?: (?:the|its|an?|this|end|expiry|expiration|of|first|initial|agreement|contract|has|run|been
        |in
    |force|for|at|least|date|that|is|minimum|term|period|last|day|on|or|after|lasted|effect|it))* $
""")
_OPENS_A_WINDOW = ("during", "within", "in", "for", "before", "prior to", "until")
_DENIAL = re.compile(
    r"\b(?:not|no|neither|cannot|never|locked|committed|tied)\b(?! less| reason| later| fewer)"
)
_SINCE_START = pattern(r"""
    (?: period)? (?:after|from|following|of) (?:the )?(?:\w+ )?
        (?:effective|commencement|start|date (?:of this|hereof)|launch|sign|go-live)
    | (?:have|has) (?:passed|elapsed|run|gone)| (?:minimum|initial) (?:term|period)| anniversary
""")
_YEARS = {"first": 1, "one": 1, "second": 2, "two": 2, "third": 3, "three": 3}
_YEARS |= {str(year): year for year in range(1, 10)}
_WHICH_YEAR = phrase(r"""
    (?:after|following|during|in|of
        |for) (?:the (first|second|third) (?:contract |full |lease )?year\b
    |(?:contract )?year (one|two|three|[1-9]\b))
""")
_AFTER_TERM = phrase(r"""
    (?:after|following|from|not\b[^;]{0,60}during) (?:the )?(?:(?:end|expir\w+) of the )?
    (?:initial|minimum) (?:term|period)
""")
_TERM = re.compile(r"(?:initial|minimum) (?:term|period)")
_ONLY_LATER = phrase(r"time (?:after|following)(?! the effective)|not before|no (?:earlier|sooner)")
_A_DATE = phrase(
    r"(?:after|from|not before) (?:\d\d? )?(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)\w* \d"
)


def read_lockout(passage: Passage, texts: list[str]) -> tuple[float | None, bool]:
    """The months to wait, and whether that is in doubt."""
    for text in texts:
        if period := next((p for p in periods(text) if _locks(text, p)), None):
            return period.months, not period.sure_in_months
        if month := re.search(r"\bafter month (\d{1,3})\b", text):
            return int(month[1]), False
        year = _WHICH_YEAR.search(text)
        if year and (_DENIAL.search(text) or not year[0].startswith(_OPENS_A_WINDOW)):
            from_its_start = re.search(r"(?:start|beginning) $", text[: year.start()])
            return 12 * (_YEARS[year[1] or year[2]] - bool(from_its_start)), False
    if texts and _AFTER_TERM.search(texts[0]):
        defined = passage.definition(_TERM)
        stated = periods(defined.text) if defined else []
        return stated[0].months if stated else None, True
    return None, any(_A_DATE.search(text) or _ONLY_LATER.search(text) for text in texts[:1])


def _locks(text: str, period: Period) -> bool:
    before = _BEFORE.search(text[: period.start][-80:])
    if period in notice_periods(text)[:1]:
        return False
    if before is None:
        return bool(
            _SINCE_START.match(text, period.end)
            and re.search(r"(?:least|than) $", text[: period.start])
        )
    if before["turn"] in _OPENS_A_WINDOW and not _DENIAL.search(text):
        return False
    if "prior to" in text[: period.start][-45:] and not _DENIAL.search(text):
        return False
    written = text[period.start : period.end]
    from_start = "anniversary" in written or _SINCE_START.match(text, period.end)
    early = re.search("first|initial|minimum|run|force|lasted", before[0]) or before[0] == "after "
    return bool(from_start or early or re.search(r"\b(?:locked|committed|tied)\b", text))
