"""References to sections that the contract does not have.

The outline can miss a section, and a number can belong to another document, so a reference that
does not resolve is reported only where neither is likely.
"""

import re
from collections.abc import Iterator

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.definitions.usage import (
    rests_on_another,
    sentence_around,
    severity_at,
)
from veridict.analysis.agents.records import Gap, GapKind
from veridict.clauses.model import Part, Reference
from veridict.documents.model import FlagKind

_MOST_DEAD = 0.34
"""Of the numbers cited. With more, the contract is not numbered in the way that it cites."""
_FEW_DEAD = 2
_SECTION = re.compile(r"[1-9]\d?(?:\.\d{1,2})*(?![\dA-Z.])")
_LABEL = re.compile(
    r"""(?: ^ | (?<=[.:;\]]\ ) | (?<=\t) ) (?:(?:Section|SECTION|Article|ARTICLE)\ )?
    (\d{1,2}(?:\.\ ?\d{1,2})*)\.? (?=\ ?[A-Z(\[“"*]|\t|$)""",
    re.VERBOSE | re.MULTILINE,
)
_CITED = re.compile(r"(?i:sections?|clauses?|articles?|paragraphs?|and|or|through|,) $")
_OWN_NUMBER = re.compile(r"\bthis (?:Section|[Cc]lause) (\d{1,2})\([a-z]\)")
_DOTTED = re.compile(r"(?<![\d.$])\d{1,2}(?:\.\d{1,2})+(?![\d%])")
_ELSEWHERE = re.compile(
    r"""(?:\ ?\([^()\n]{1,60}\))*,?\ (?:(?:of|in|to|under)\ (?!(?i:this|these|the\ agreement)\b)
    (?:the\ |each\ |any\ |that\ (?:certain\ )?|an?\ |such\ )?[A-Z]|there(?:of|in|to))
    | \.\ [A-Z]{2}      # a heading that ran on from the line before""",
    re.VERBOSE,
)
_OTHER_TEXT = re.compile(
    r"\b(?:Schedules?|Exhibits?|Appendix|Annex|Attachment|Act|Code|Regulations?|Directive|Rules"
    r"|Indenture|Statutes?|[A-Z]\w+(?<!Applicable) Law"
    r"|GDPR|Disclosure Letter|(?!This|The)[A-Z]\w+ Agreement|(?<=of the )[A-Z]{2,})\b"
)


def dead_references(case: Case) -> Iterator[Gap]:
    if rests_on_another(case) or case.contract.document.has_flag(
        FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN, FlagKind.STRUCTURE, FlagKind.SEVERAL_AGREEMENTS
    ):
        return
    cited = [
        (reference, _plain(section[0]))
        for reference in case.outline.references
        if (section := _SECTION.match(reference.number))
        and case.outline.clause_at(reference.span.start).part is Part.BODY
    ]
    unresolved = [(reference, number) for reference, number in cited if reference.target is None]
    if not unresolved:
        return
    numbers = [c.number for c in case.outline.clauses if c.number and c.part is Part.BODY]
    dead = {number for _, number in unresolved}
    if not numbers or len(dead) > max(_FEW_DEAD, _MOST_DEAD * len({n for _, n in cited})):
        return
    printed = _printed_numbers(case.text)
    last = {number.rpartition(".")[0]: number for number in numbers if _SECTION.fullmatch(number)}
    borrowed = {n for r, n in unresolved if _ELSEWHERE.match(case.text, r.span.end)}
    for reference, number in unresolved:
        if number not in printed and number not in borrowed and _is_internal(case, reference):
            yield _gap(case, reference, last.get(number.rpartition(".")[0]))


def _plain(number: str) -> str:
    return ".".join(str(int(part)) for part in number.split("."))


def _printed_numbers(text: str) -> set[str]:
    """Every number that may head a section, whether or not the outline took it for one."""
    labels = {label[1] for label in _LABEL.finditer(text)} | set(_OWN_NUMBER.findall(text))
    uncited = {
        number[0]
        for number in _DOTTED.finditer(text)
        if not _CITED.search(text, max(0, number.start() - 12), number.start())
    }
    parts = [_plain(number).split(".") for number in labels | uncited]
    return {".".join(part[:depth]) for part in parts for depth in range(1, len(part) + 1)}


def _is_internal(case: Case, reference: Reference) -> bool:
    sentence = sentence_around(case, reference.span)
    said_to_be_here = re.match(
        r" (?:here(?:of|in)|above|below|of this)", case.text[reference.span.end : sentence.end]
    )
    return bool(said_to_be_here) or not _OTHER_TEXT.search(case.cut(sentence))


def _gap(case: Case, reference: Reference, last_sibling: str | None) -> Gap:
    return Gap(
        span=sentence_around(case, reference.span),
        kind=GapKind.REFERENCE,
        term=f"Section {reference.number}",
        severity=severity_at(case, reference.span.start),
        search_suggestions=(f"Section {last_sibling}",) if last_sibling else (),
    )
