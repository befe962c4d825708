"""The notices clause: how notice is sent, when it counts as received, and where it goes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from veridict.analysis.agents.case import Case
from veridict.analysis.particulars.durations.records import Address, Length, Notices
from veridict.analysis.particulars.passages import Passage, passage
from veridict.analysis.terms.patterns import named_in, pattern, phrase, plain
from veridict.analysis.terms.quantities.periods import Unit, periods
from veridict.clauses.model import Clause, Part
from veridict.clauses.sentences import sentences, trim
from veridict.documents.model import Span

_LONGEST = 4000
_LONGEST_ADDRESS = 400
_LONGEST_RECEIPT = 21
_HEADING = pattern(r"""
    (?i)^(?:(?:\w+ (?:of|for) |giving |sending |legal |formal |written )?noti(?:ces?|fications?)
    (?:$|[.:;,]| and | &| to (?:the )?parties| provisions?)|communications?$|how to (?:give|send))
""")
_OPENING = pattern(r"""
    (?i)\b(?:(?:all|any|every|each|a) (?:\w+ )?notices?|^notices)\b[^.]{0,200}
    \b(?:in writing|be (?:sent|given|delivered|addressed|served))
""")
_METHODS = {
    "hand": phrase(r"by hand|hand[ -]deliver|personal(?:ly| deliver| service)|in person"),
    "courier": phrase(r"courier|overnight|next[ -](?:\w+ )?day deliver|fedex|federal express"),
    "registered mail": phrase(r"certified|registered (?!office|add)|recorded|special delivery"),
    "mail": phrase(
        r"first[ -]class|(?:by|regular|ordinary|prepaid|pre-paid) (?:air)?(?:mail|post)\b"
    ),
    "email": phrase(r"e-?mail(?!:)|electronic mail"),
    "fax": phrase(r"(?:facsimile|fax|telecop\w+)\b(?!:| no| num| \(?\+?\d)"),
}
_NOT_A_METHOD = phrase(r"""
    with a (?:courtesy )?copy (?:\w+ )?by \S+|(?:not|never) (?:be )?(?:\w+ )?by \S+(?: or \S+)?
    |(?:e-?mail|fax) (?:alone )?(?:is|shall|will|does) not
""")
_RECEIVED = phrase(
    r"deemed|effective|treated|considered|counts?\b|(?:is|are) (?:given|received)|takes? effect"
)
_NTH_DAY = phrase(r"""
    (next|following|first|second|third|fourth|fifth|sixth|seventh|tenth)(?: \(\w+\))?
    (?P<business> business| working)? day(?! deliver| courier| service)
""")
_NTH = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "tenth": 10}
_HOURS = phrase(r"(24|48|72|96)\)? hours")
_NEW_ADDRESS = phrase(r"(?:chang\w+|new|designat\w+) (?:\w+ ){0,2}address")
_LABEL = re.compile(
    r"""(?P<copy>(?i:(?:and\s)?(?:with\s)?(?:an?\s)?(?:\w+\s)?cop(?:y|ies)\s?(?:\([^()]{0,80}\)\s?)?
            (?:,?\swhich[^:]{0,60})?(?:to\b:?|:)))
    |(?:\b(?i:if\sto|in\sthe\scase\sof|notices\sto)|(?<![^\n\t])(?i:to|for):?)\s(?i:the\s)?
        (?P<party>[A-Z][^:\n\t]{0,60}?)(?:,?\s(?i:to|at|addressed\sto)\b(?:\sit\sat)?:?|:
        |(?=[\n\t]))
    """,
    re.VERBOSE,
)
_ADDRESS_LINES = re.compile(r"[^\n]*\n?(?:[^\n\d]{0,80}\d[^\n]*\n)*")
_SECOND_COLUMN = re.compile(r"(?i)(?<=:) (?=if to |with (?:a )?cop)")
_PROSE = re.compile(
    r"(?:\n|(?<=[.;,]) )(?:or (?:to|at) such|(?:Any|All|Each|Either|Notices?|Such|A|The) [a-z]+ )"
    r"|\n\d+\.\d+ "
)


def read_notices(case: Case) -> Notices | None:
    if (clause := _clause(case)) is None:
        return None
    span = trim(
        case.text, Span(clause.span.start, min(_end(case, clause), clause.span.start + _LONGEST))
    )
    where = passage(case.contract, span)
    rules = [plain(case.cut(sentence)).lower() for sentence in sentences(case.text, span)]
    methods = named_in(_NOT_A_METHOD.sub("", " ".join(rules)), _METHODS)
    waits = [wait for rule in rules if _RECEIVED.search(rule) for wait in _waits(rule)]
    longest = max(waits, key=_in_calendar_days, default=None)
    return Notices(where, methods, longest, tuple(_addresses(where)))


def _clause(case: Case) -> Clause | None:
    """Several clauses may be headed "Notice". The one meant says how notice travels."""
    best, most = None, 0
    for clause in case.outline.clauses:
        headed = bool(clause.title and _HEADING.match(clause.title))
        opening = case.text[clause.body_start : min(clause.span.end, clause.body_start + 300)]
        if clause.part is Part.CONTENTS or not (
            headed or ("otice" in opening and _OPENING.search(opening))
        ):
            continue
        text = plain(case.text[clause.span.start : clause.extent.end][:_LONGEST]).lower()
        signs = len(named_in(text, _METHODS)) + ("address" in text) + ("if to" in text)
        score = signs and signs + 3 * headed + 3 * (clause.part is not Part.EXHIBIT)
        if score > most:
            best, most = clause, score
    return best


def _end(case: Case, clause: Clause) -> int:
    """Address blocks are often taken for clauses of their own, or for the signatures."""
    end = clause.extent.end
    for later in case.outline.clauses[clause.index + 1 : clause.index + 12]:
        start = later.span.start
        if 0 <= start - end <= 1 and not later.number and _LABEL.match(case.text, start):
            lines = _ADDRESS_LINES.match(case.text, start, later.extent.end)
            end = lines.end() if lines and later.part is Part.SIGNATURES else later.extent.end
    return end


def _waits(rule: str) -> Iterator[Length]:
    if change := _NEW_ADDRESS.search(rule):
        rule = (
            rule if _RECEIVED.search(rule, change.end()) and ";" in rule else rule[: change.start()]
        )
    for period in periods(rule):
        if period.days and period.days <= _LONGEST_RECEIPT:
            business = period.unit is Unit.BUSINESS_DAYS
            yield Length(round(period.days), Unit.BUSINESS_DAYS if business else Unit.DAYS)
    for nth in _NTH_DAY.finditer(rule):
        yield Length(_NTH.get(nth[1], 1), Unit.BUSINESS_DAYS if nth["business"] else Unit.DAYS)
    for hours in _HOURS.finditer(rule):
        yield Length(int(hours[1]) // 24, Unit.DAYS)


def _in_calendar_days(wait: Length) -> float:
    return wait.count * (7 / 5 if wait.unit is Unit.BUSINESS_DAYS else 1)


def _addresses(where: Passage) -> list[Address]:
    text = _by_column(where.quote)
    found: list[Address] = []
    for label, following in pairwise([*_LABEL.finditer(text), None]):
        assert label is not None
        block = text[label.end() : following.start() if following else None]
        lines = re.split(r"[\n\t]+", _PROSE.split(block)[0])
        address = ", ".join(filter(None, (line.strip(" ,;:") for line in lines)))
        address = re.sub(r"[;,]? (?:and|or)$|,? \(\w\)$", "", address)
        if not re.search(r"\d|@", address) or len(address) > _LONGEST_ADDRESS:
            continue
        if label["party"]:
            found.append(Address(label["party"].strip(" ,"), address, None, where))
        elif found:
            copies = "; ".join(filter(None, (found[-1].copy_to, address)))
            found[-1] = replace(found[-1], copy_to=copies)
    return found


def _by_column(text: str) -> str:
    """Addresses that stand side by side, put one after the other."""
    done: list[str] = []
    right: list[str] = []
    for line in text.split("\n"):
        left, tab, rest = _SECOND_COLUMN.sub("\t", line).partition("\t")
        opens = _LABEL.match(left) is not None
        if opens:
            done, right = done + right, []
        if tab and (right or (opens and _LABEL.match(rest))):
            done.append(left)
            right.append(rest)
        elif right and _PROSE.match(f"\n{line}"):
            done, right = [*done, *right, line], []
        else:
            done.append(line)
    return "\n".join(done + right)
