"""Reads the list of parties that follows "between" or "among".

Commas and "and" also join the parts of addresses and descriptions, so each is tested in turn for
whether a new party follows it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from veridict.analysis.facts.names import is_company, name_at
from veridict.analysis.facts.roles import first_term, party_from, suits, unnamed_party
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_LONGEST_LIST = 5000
_LONGEST_DESCRIPTION = 800
_LIST_END = re.compile(
    r"""\b(?:W\s?I\s?T\s?N\s?E\s?S\s?S|R\s?E\s?C\s?I\s?T\s?A\s?L|BACKGROUND|PREAMBLE|WHEREAS
        |(?:Whereas|Witnesseth|Recitals?|Background|Preamble)\b
        |(?i:now,?\s+therefore|table\s+of\s+contents|agrees?\s+(?:as\s+follows|that)
            |it\s+is\s+(?:hereby\s+)?agreed|(?:amendment|pursuant)\s+to\s+that\s+certain))
    | \n[ ]{100}  # A contents page that was blanked out.
    | \n(?:(?i:contents|agreed\s+terms|introduction|definitions|(?:article|section)\s+[1I])\b
        |[1A]\.(?!\w\.)|(?i:this\s[^\n]{0,80}?(?:agreement|amendment|contract)\b))
    """,
    re.VERBOSE,
)
_LEAD_IN = re.compile(
    r"""[\s:,;-]*
    (?i:(?:the\s+(?:following|undersigned|parties)|parties\b)(?:[^:\n,(]{0,60}[:\n]|[^:\n]{0,200}:\n)\s*)?
    (?i:(?:on\s+the\s+(?:one|other)\s+(?:hand|part|side)|each\s+of|(?:solely\s+)?for\s[^,]{5,80},)
        ,?\s*)?
    (?P<number>(?:\((?:\d\d?|[a-zA-Z]|[ivx]{1,4})\)|\d\d?[.)](?!\d))\s*)?
    (?:(?P<label>[A-Z][A-Za-z]+(?:\s[A-Z][A-Za-z]*)?)\s*(?:\([^()\n]{0,40}\)\s*)?[:：]\s*)?
    (?:(?:its|their)\s+(?:[a-z-]+\s+){0,3}?(?:subsidiar(?:y|ies)|affiliate|parent),?\s+(?=[A-Z]))?
    (?:the\s+(?=[A-Z]))?
    """,
    re.VERBOSE,
)
_NEXT_NUMBER = re.compile(r"\n\([2-9]\)")
_OCCUPATION = re.compile(r"(?:(?!(?:the|of|in|on|at|and|each)\b)[a-z]+,?\s){1,3}(?=[A-Z])")
_NAME_WITHHELD = re.compile(
    r"""_{3}|[\[{]|<<|\*{3}|,\s*an?\s|\s{3}|you\b|(?<=You:\s)|those\b|certain\b
    | [Tt]he\s(?:[a-z]+\s){0,3}?(?:undersigned|above|specified
        |identified|named|listed|set\s(?:forth|out)|whose|party
        |individual|person|entit|compan|customer|holder|investor|lender|purchaser)""",
    re.VERBOSE,
)
_JOINT = re.compile(
    r"""(?P<open>[(（])|(?P<close>[)）])
    | (?P<and>[,;.]?\s{0,4}(?<![^\W_])(?:and|AND|And)\b(?:/or)?[:,]?|(?<=\))[ ]?&|\n&(?=\s))
    | (?P<stop>(?<=[)"”a-z\d])\.["”]?(?=\s+[A-Z"“]|\s*$))
    | (?P<pause>[,;\n]|(?<=\))[ ](?=\())
    """,
    re.VERBOSE,
)
DESCRIBED = re.compile(
    r"""[\s,]{0,4}\(?(?:an?\s(?:[\w.,'’-]+\s+){0,6}?(?:corporation|company|partnership|individual
        |entity|kabushiki|soci[eé]t[eé]|association|trust|bank|organi[sz]ation|resident|citizen|llc|institution|cooperative)
        |having\b|whose\b|with\s+(?:its|an?|offices?|principal)|located\b|residing\b|individually\b
        |(?:duly\s+)?(?:incorporated|organi[sz]ed|registered)\b|of\s+\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_TERM_FOLLOWS = re.compile(
    r"""[\s,]*(?:\((?:[^()]{0,60}?["“”‘]|the\s[A-Z])[^()]*\)?|\(?(?i:herein)[^()\n]{0,80})"""
)
_AFTER_TERM = re.compile(r"""(?:[)"”]|(?i:(?:one|first|second)\s+(?:hand|part|side)))[\s,;.-]*$""")
_NO_LABEL = re.compile(
    r"(?i)address|attention|attn|tel|phone|fax|mail|date|repres|source|contact|bank"
)
_MERE_LABEL = frozenset(("name", "and", "between", "you", "company name", "legal name"))
_SHORTENED_WORD = re.compile(
    r"(?i)\b(?:inc|ltd|co|corp|no|st|ave|blvd|rd|dr|ste|mrs?|ms|jr|reg|pte|pty|bldg|hwy|ft|mt|\w)$"
)
_ONLY_BRACKET = re.compile(r"[\s,]*(?:\([^()]*\)\s*)?")
_AND_FOLLOWS = re.compile(r"(?i)[\s-]*and\b")


@dataclass(frozen=True, slots=True)
class PartyList:
    parties: tuple[Party, ...]
    end: int


@dataclass(frozen=True, slots=True)
class _Entry:
    name: Span
    """Empty where the name is blank, redacted or given elsewhere."""
    joint: int
    """Where the words that lead to the name begin, and so where the last entry ends."""
    label: str | None = None
    numbered: bool = False
    after_and: bool = False

    @property
    def unnamed(self) -> bool:
        return self.name.start == self.name.end


def read_party_list(text: str, start: int) -> PartyList:
    entries = [_first_entry(text, start)]
    reached = entries[0].name.end
    ending = _LIST_END.search(text, reached, start + _LONGEST_LIST)
    end = ending.start() if ending else min(len(text), start + _LONGEST_LIST)
    for joint in _joints(text, reached, end):
        if joint.start() < reached:
            continue
        entry = _entry_at(text, joint.start(), joint.end())
        since = Span(reached, joint.start())
        if entry and entry.name.start < end and _is_next(text, entries[-1], entry, joint):
            entries.append(replace(entry, after_and=joint.lastgroup == "and"))
            reached = entry.name.end
        elif _closes_list(text, joint, entries, since):
            end = joint.end()
            break
    return PartyList(tuple(_parties(text, _rejoin_names(text, entries), end)), end)


def _parties(text: str, entries: list[_Entry], end: int) -> Iterator[Party]:
    ends = [entry.joint for entry in entries[1:]] + [end]
    for entry, until in zip(entries, ends, strict=True):
        description = Span(entry.name.end, until)
        if not entry.unnamed:
            yield party_from(text, entry.name, description, entry.label)
        elif party := unnamed_party(text, description):
            yield party


def _joints(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The places outside brackets at which one party might give way to the next."""
    depth = 0
    for joint in _JOINT.finditer(text, start, end):
        if joint.lastgroup == "open":
            depth += text.find(")", joint.end(), joint.end() + 400) >= 0
        elif joint.lastgroup == "close":
            depth = max(0, depth - 1)
        elif joint[0] == "\n" and depth:
            depth = 0 if text[joint.start() - 1] in ").;" else depth
        elif not depth:
            yield joint


def _first_entry(text: str, start: int) -> _Entry:
    entry = _entry_at(text, start, start)
    if entry is None and (occupation := _OCCUPATION.match(text, start + 1)):
        entry = _entry_at(text, start, occupation.end())
    return entry or _Entry(Span(start, start), start)


def _entry_at(text: str, joint: int, start: int) -> _Entry | None:
    lead_in = _LEAD_IN.match(text, start)
    assert lead_in is not None  # Every part of the pattern is optional.
    label, begins = lead_in["label"], lead_in.end()
    if label and _NO_LABEL.search(label):
        return None
    name = Span(begins, begins) if _NAME_WITHHELD.match(text, begins) else name_at(text, begins)
    if name is None and joint < start and _NEXT_NUMBER.match(text, start - 1):
        name = Span(begins, begins)
    if name is None:
        return None
    role = label if label and label.lower() not in _MERE_LABEL else None
    return _Entry(name, joint, role, numbered=bool(lead_in["number"]))


def _is_next(text: str, last: _Entry, entry: _Entry, joint: re.Match[str]) -> bool:
    """Whether an entry is a new party, rather than part of the last one's description."""
    since = Span(last.name.end, joint.start())
    last_has_term = first_term(text, since) is not None
    after_term = last_has_term and bool(
        _AFTER_TERM.search(text, max(since.start, since.end - 30), since.end)
    )
    after_name = not last.unnamed and not text[since.start : since.end].strip()
    if entry.unnamed:
        return joint.lastgroup == "and" or (entry.numbered and last.numbered and not last.unnamed)
    if (entry.numbered and last.numbered) or (entry.label or "").startswith("Party"):
        return True
    name = text[entry.name.start : entry.name.end]
    company = is_company(name)
    described = DESCRIBED.match(text, entry.name.end) is not None
    bracket = _TERM_FOLLOWS.match(text, entry.name.end)
    term = first_term(text, Span(*bracket.span())) if bracket else None
    termed = term is not None and (last_has_term or suits(term, name))
    if joint.lastgroup == "and":
        set_off = joint[0].startswith(("\n", ";"))
        expected = not (last.after_and and last_has_term) and (after_term or after_name or set_off)
        return company or described or termed or expected
    if joint.lastgroup == "stop":
        return company and (described or termed) and not after_term
    if after_term or entry.numbered or entry.label:
        return company or described or termed
    bare_list = not last.unnamed and _ONLY_BRACKET.fullmatch(text, since.start, since.end)
    return company and bool(bare_list or described or (termed and last_has_term) or joint[0] == ";")


def _closes_list(text: str, joint: re.Match[str], entries: list[_Entry], since: Span) -> bool:
    if since.end - since.start > _LONGEST_DESCRIPTION:
        return True
    if len(entries) < 2 or _AND_FOLLOWS.match(text, joint.end()):
        return False
    if joint.lastgroup == "stop":
        return not _SHORTENED_WORD.search(text, max(0, joint.start() - 6), joint.start())
    return joint[0] == "\n" and entries[-1].after_and and first_term(text, since) is not None


def _rejoin_names(text: str, entries: list[_Entry]) -> list[_Entry]:
    """Mends a name cut by a line break, and "Marks and Spencer plc" if an "and" is to spare."""
    joined = entries[:1]
    spare_ands = sum(entry.after_and for entry in entries) - 1
    for entry in entries[1:]:
        last = joined[-1].name
        gap = text[last.end : entry.name.start].lower()
        split_by_and = gap == " and " and spare_ands > 0
        split_by_line = gap == "\n" and text[last.start - 1] != "\n"
        unfinished = not (entry.unnamed or is_company(text[last.start : last.end]))
        if unfinished and (split_by_and or split_by_line):
            joined[-1] = replace(joined[-1], name=Span(last.start, entry.name.end))
            spare_ands -= split_by_and
        else:
            joined.append(entry)
    return joined
