"""Reads the parties' other names, and takes a second look for assignment and control."""

import re
from collections.abc import Iterator
from itertools import islice

from veridict.analysis.agents.case import Case
from veridict.analysis.facts.names import lone_name_at
from veridict.analysis.findings import Finding, State
from veridict.analysis.particulars.ownership.accounting import LIKELY, account_for, reading_of
from veridict.analysis.particulars.ownership.records import Kinship, Ownership, Unquoted
from veridict.analysis.particulars.ownership.sweep import BAR, CONTROL
from veridict.analysis.terms.patterns import pattern, phrase
from veridict.analysis.terms.readers.consent import CONSENT
from veridict.analysis.terms.readers.control_names import any_of, event_names
from veridict.analysis.terms.readers.wording import END
from veridict.documents.model import Span

_KIN = pattern(r"""
    (?i)\b(?:(?:formerly|previously)(?:\s(?:known\sas|named|called))?|f[/.]?k[/.]?a\.?|now\sknown\sas
    |chang(?:ed|ing)\sits\s(?:\w+\s)?name\s(?:to|from)|renamed|d[/.]?b[/.]?a\.?|(?:trading|business)\sas
    |successor(?:[\s-]in[\s-]interest|\sby\smerger)?\sto|(?P<owned>subsidiary\sof))\s["“]?
""")
_OPENING = 6000
_DESCRIPTION = 200
_PREDICATE = re.compile(r"\b(?:and|AND)\s+[A-Z]|\n|\.\s+[A-Z]")
# Cheap words that say where to look; a sentence must then have all the wording that is listed.
_CUES = {
    "anti_assignment": pattern(r"""
        assign|transfer|novat|personal to|part with|cede\b|dispos|convey|alienat|successor
        |(?:hand|pass|give|sell|move|sign)\s(?:it|this|the\s(?:agreement|contract|benefit)|over)\b
    """),
    "change_of_control": re.compile(
        r"control|owner|owns|acquir|bought|buys|merg|take[ns]? ?over|voting|changes hands|shares"
        r"|sold|equity|stock|sells| over"
    ),
}
_IT = (
    r"(?:this (?:agreement|contract|lease|licen[cs]e|deed)|these terms|the (?:agreement|contract))"
)
_WORDING = {
    "anti_assignment": (
        phrase(rf"""
            (?:assign|transfer|novate|hand|pass|cede)\b(?:,? (?:or |and )?[\w-]+){{0,8}}?,? {_IT}
                (?<!of this agreement)(?<!under this agreement)(?<!to this agreement)
                (?<!with this agreement)(?<!by this agreement)(?<!in this agreement)
            |assign (?:or \w+ )?(?:any of )?(?:its|your|our|their) rights
            |(?:assignment|transfer|novation) of {_IT}
            |{_IT}[^;]{{0,60}}\b(?:is personal|be (?:assigned|transferred)|assignable)
        """),
        phrase(rf"{CONSENT}|not\b|n't|neither|cannot|personal"),
    ),
    "change_of_control": (
        phrase(r"""
            changes? (?:of|in) (?:\S+ ){0,3}(?:control|ownership)|(?:control|ownership) change
            |(?:if|when|should|event)\b[^;,]{0,40}\b(?:merges|sells all or substantially all)
            |takes? (?:us|you) over
            |(?:including|whether)\b[^;]{0,40}\b(?:sale|transfer) of (?:its )?
                (?:stock|shares|equity)
            |(?:control|ownership) of [^;,]{1,40}\b(?:changes|passes)|changes hands
            |(?:if|when|should|event)\b[^;,]{0,40}\b(?:is|are|be|gets?) (?:ever )?
                (?:(?:bought|acquired)(?= by (?:a|an|another|any|some\w+)\b|,| or merge)|taken over)
            |(?:someone|somebody|anyone|company|competitor|person|party)(?: else)?
                (?: buys| acquires| takes over| gains| obtains) (?:you|us|control|the company)\b
            |(?:acquir\w+|buys?|sale|sells?|transfer|issu\w+|change)\b[^;,]{0,50}?
                (?:majority|half|%\)?|percent|per cent\.?)(?: or more)? of [^;]{0,50}
                (?:voting|shares|stock|equity)
            |ceases? to (?:be (?:\w+[ -])?(?:controlled|owned)|control)|new owner
            |controlling (?:interest|stake)
        """),
        phrase(rf"""
            {END}|{CONSENT}|an assignment|transfer\W* (?:\w+ )?includes|counts as|default|repay
            |prepay|notify|tell|must pay|vest
        """),
    ),
}
_BY_NAME = phrase(r"changes? (?:of|in) control\b(?! (?:proce|request|note))")
_DEFINES = phrase(r"means?\b|affiliate|under common control")
_MOST_CUES = 400
_MOST_SENTENCES = 3
_MOST_USES = 6
_LONGEST = 3000


def read_ownership(case: Case) -> Ownership:
    # "İ" is the one letter that would lengthen.
    lowered = case.text.replace("İ", "I").replace("’", "'").lower()
    provisions = (BAR, CONTROL) if case.outline.clauses else ()
    return Ownership(
        kin=tuple(_kin(case)),
        unquoted=tuple(filter(None, (_second_look(case, lowered, p) for p in provisions))),
        accounted=tuple(filter(None, (account_for(case, lowered, p) for p in provisions))),
    )


def _kin(case: Case) -> Iterator[Kinship]:
    opening = case.text[:_OPENING]
    for link in _KIN.finditer(opening):
        before = opening[max(0, link.start() - _DESCRIPTION) : link.start()]
        places = [(before.rfind(p.name), p.name) for p in case.contract.facts.parties]
        place, name = max(places, default=(-1, ""))
        other = lone_name_at(opening, link.end())
        if other and place >= 0 and not _PREDICATE.search(before, place + len(name)):
            yield Kinship(name, case.cut(other), owned=bool(link["owned"]))


def _second_look(case: Case, lowered: str, provision: str) -> Unquoted | None:
    finding = case.findings.get(provision)
    if finding is None or finding.state is State.FOUND:
        return None
    fitting = (s for s in _cued(case, lowered, provision) if _fits(lowered, s, provision))
    spans = list(islice(fitting, _MOST_SENTENCES))
    if spans:
        return reading_of(case, provision, spans)
    return _near_miss(case, lowered, finding) if provision == CONTROL else None


def _near_miss(case: Case, lowered: str, finding: Finding) -> Unquoted | None:
    """The jury's best candidate, or a use of a coined term, if something plainly follows."""
    coined = any_of([name.term for name in event_names(case.contract)])
    uses = (Span(*use.span()) for use in islice(coined.finditer(lowered), _MOST_USES))
    using = (
        sentence
        for use in uses
        for sentence in case.sentences(case.outline.clause_at(use.start))
        if sentence.overlaps(use)
    )
    best = finding.evidence[:1] if finding.probability >= LIKELY else ()
    for span in dict.fromkeys((*best, *using)):
        look = reading_of(case, CONTROL, [span])
        terms = look.terms.values
        # A bar on assignment and its exceptions have been read already, as that.
        repeats = "assign" in lowered[span.start : span.end] and not terms.get("deemed_assignment")
        if terms.get("effects") and terms.get("triggers") and not repeats:
            return look
    return None


def _cued(case: Case, lowered: str, provision: str) -> Iterator[Span]:
    seen: set[int] = set()
    for cue in islice(_CUES[provision].finditer(lowered), _MOST_CUES):
        clause = case.outline.clause_at(cue.start())
        if clause.index not in seen:
            seen.add(clause.index)
            sentences = case.sentences(clause)
            yield from (s for s in sentences if _CUES[provision].search(lowered, s.start, s.end))


def _fits(lowered: str, span: Span, provision: str) -> bool:
    text = lowered[span.start : min(span.end, span.start + _LONGEST)]
    # What follows from it may stand in a lead-in, which the reader of terms takes in.
    named = provision == "change_of_control" and _BY_NAME.search(text)
    if not named and not all(words.search(text) for words in _WORDING[provision]):
        return False
    return not _DEFINES.search(text, 0, 80)
