"""Reads the list of parties that follows "between" or "among"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from veridict.analysis.facts.names import is_company, name_at
from veridict.analysis.facts.places import is_place
from veridict.analysis.facts.roles import defines_term, party_from
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_LONGEST_LIST = 3000
_LIST_END = re.compile(
    r"""\b(?:WHEREAS|Whereas|W\s?I\s?T\s?N\s?E\s?S\s?S|Witnesseth|R\s?E\s?C\s?I\s?T\s?A\s?L|Recitals?\b
        |BACKGROUND|Background\b|PREAMBLE|Preamble|NOW,?\s+THEREFORE|Now,?\s+[Tt]herefore
        |(?i:table\s+of\s+contents|agrees?\s+as\s+follows|it\s+is\s+(?:hereby\s+)?agreed))
    | \n(?:(?i:contents|agreed\s+terms|introduction|definitions)\b|(?i:article|section)\s+[1I]\b
        |1\.[01]\b|(?i:this\s[^\n]{0,80}?(?:agreement|amendment|contract)\b))
    """,
    re.VERBOSE,
)
_NUMBER = r"(?:\((?:\d\d?|[a-zA-Z]|[ivx]{1,4})\)|\d\d?[.)](?!\d))"
_LABEL = r"[A-Z][A-Za-z]+(?:\s[A-Z][A-Za-z]*)?"
_LEAD_IN = re.compile(
    rf"""[\s:,;_-]*
    (?:(?i:the\s+(?:following|undersigned|parties)[^:\n]{{0,60}}[:\n]|parties\b:?)\s*)?
    (?:(?i:on\s+the\s+(?:one|other)\s+(?:hand|part|side)|each\s+of),?\s*)?
    (?P<number>{_NUMBER}\s*)?
    (?:(?P<label>{_LABEL})\s*(?:\([^()\n]{{0,40}}\)\s*)?[:：]\s*)?
    (?:the\s+(?=[A-Z]))?
    """,
    re.VERBOSE,
)
_JOINT = re.compile(
    r"""(?P<open>[(（])|(?P<close>[)）])
    | (?P<and>[,;.]?\s*(?<![^\W_])(?:and|AND|And)\b[:,]?|(?<=\))\s*&)
    | (?P<stop>(?<=[)"”a-z\d])\.["”]?(?=\s+[A-Z"“]|\s*$))
    | (?P<pause>[,;\n])
    """,
    re.VERBOSE,
)
_DESCRIBED = re.compile(
    r"""[\s,]*\(?(?:an?\s(?:[\w.,'’-]+\s+){0,6}?(?:corporation|company|partnership|individual|entity
        |association|trust|bank|organi[sz]ation|resident|citizen|llc|institution|cooperative|society)
        |having\b|whose\b|with\s+(?:its|an?|offices?|principal)|located\b|residing\b|individually\b
        |(?:duly\s+)?(?:incorporated|organi[sz]ed|registered)\b|of\s+\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_TERM_FOLLOWS = re.compile(r"""[\s,]*(?:\([^()]{0,60}?["“”‘]|\(?(?i:herein))""")
_AFTER_TERM = re.compile(
    r"""(?:[)"”]|(?i:one\s+(?:hand|part|side)|first\s+part|second\s+part))[\s,;.]*$""", re.VERBOSE
)
_NO_PARTY = re.compile(
    r"""(?:each|both|either|this|these|such|its|all|collectively|together|individually|you|dated?|for
        |in|on|if|as|any|whereas|capitali[sz]ed|exhibit|schedule|section|article|suite|attention|page
        |january|february|march|april|june|july|august|september|october|november|december)\b(?!-)
    | (?:the\s+)?(?:part(?:y|ies)(?:\s\w)?|company|affiliates?|subsidiaries|inc|ltd|llc)\.?$
    | .*\b(?:agreement|amendment|date|street|avenue|road|floor|boulevard|copy|version)$
    | \d+\s
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NO_LABEL = re.compile(
    r"(?i)address|attention|attn|tel|phone|fax|mail|date|name|and\b|between|repres"
)
_ADDRESS_STOP = re.compile(
    r"(?i)\b(?:inc|ltd|co|corp|no|st|ave|blvd|rd|dr|ste|mr|mrs|ms|jr|reg|pte|pty|bldg|hwy|\w)$"
)


@dataclass(frozen=True, slots=True)
class PartyList:
    parties: tuple[Party, ...]
    end: int


@dataclass(frozen=True, slots=True)
class _Entry:
    name: Span
    joint: int
    """Where the words that lead to the name begin, and so where the last entry ends."""
    label: str | None = None
    numbered: bool = False
    after_and: bool = False


def read_party_list(text: str, start: int) -> PartyList:
    ending = _LIST_END.search(text, start, start + _LONGEST_LIST)
    end = ending.start() if ending else min(len(text), start + _LONGEST_LIST)
    first = _entry_at(text, start, start)
    entries = [first] if first and first.name.start < end else []
    reached = entries[0].name.end if entries else start
    for joint in _joints(text, reached, end):
        if joint.start() < reached:
            continue
        entry = _entry_at(text, joint.start(), joint.end())
        since = Span(reached, joint.start())
        if entry and entry.name.start < end and _is_next_party(text, entry, joint, since):
            entries.append(replace(entry, after_and=joint.lastgroup == "and"))
            reached = entry.name.end
        elif _closes_list(text, joint, entries, since):
            end = joint.end()
            break
    entries = _rejoin_names(text, entries)
    ends = [entry.joint for entry in entries[1:]] + [end]
    parties = (
        party_from(text, entry.name, Span(entry.name.end, until), entry.label)
        for entry, until in zip(entries, ends, strict=False)
    )
    return PartyList(tuple(parties), end)


def may_be_party(name: str) -> bool:
    return not is_place(name) and (
        not _NO_PARTY.match(name)
        or (is_company(name) and " " in name and not name.lower().endswith("the company"))
    )


def _joints(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """The places outside brackets at which one party might give way to the next."""
    depth = 0
    for joint in _JOINT.finditer(text, start, end):
        if joint.lastgroup == "open":
            depth += text.find(")", joint.end(), joint.end() + 400) >= 0
        elif joint.lastgroup == "close":
            depth = max(0, depth - 1)
        elif not depth:
            yield joint


def _entry_at(text: str, joint: int, start: int) -> _Entry | None:
    lead_in = _LEAD_IN.match(text, start)
    assert lead_in is not None  # Every part of the pattern is optional.
    name = name_at(text, lead_in.end())
    label = lead_in["label"]
    if name is None or not may_be_party(text[name.start : name.end]):
        return None
    if label and _NO_LABEL.search(label):
        if label.lower() not in ("name", "and", "between"):
            return None
        label = None
    return _Entry(name, joint, label, numbered=bool(lead_in["number"]))


def _is_next_party(text: str, entry: _Entry, joint: re.Match[str], since: Span) -> bool:
    """Whether a name starts a new party, rather than being part of the last one's address."""
    company = is_company(text[entry.name.start : entry.name.end])
    described = _DESCRIBED.match(text, entry.name.end) is not None
    termed = _TERM_FOLLOWS.match(text, entry.name.end) is not None
    after_name = not text[since.start : since.end].strip()
    after_term = bool(_AFTER_TERM.search(text, max(since.start, since.end - 30), since.end))
    if joint.lastgroup == "and":
        set_off = "\n" in joint[0] or joint[0].lstrip()[0] in ",;"
        return (
            company
            or described
            or termed
            or after_term
            or after_name
            or (set_off and entry.numbered)
        )
    if joint.lastgroup == "stop":
        return company and (described or termed) and not after_term
    if entry.numbered or entry.label:
        return (
            company or described or termed or bool(entry.label and entry.label.startswith("Party"))
        )
    if after_term and defines_term(text, since):
        return company or described or termed
    return company and (after_name or described or joint[0] == ";")


def _closes_list(text: str, joint: re.Match[str], entries: list[_Entry], since: Span) -> bool:
    if joint.lastgroup != "stop" and joint[0] != "\n":
        return False
    if re.compile(r"(?i)[\s-]*and\b").match(text, joint.end()):
        return False
    if joint.lastgroup == "stop":
        shortened = _ADDRESS_STOP.search(text, max(0, joint.start() - 6), joint.start())
        return not shortened and len(entries) > 1
    return len(entries) > 1 and entries[-1].after_and and defines_term(text, since)


def _rejoin_names(text: str, entries: list[_Entry]) -> list[_Entry]:
    """Mends "Marks and Spencer plc", where the list has another "and" to join its parties."""
    joined: list[_Entry] = []
    spare_ands = sum(entry.after_and for entry in entries) - 1
    for entry in entries:
        last = joined[-1].name if joined else None
        if (
            last
            and spare_ands > 0
            and text[last.end : entry.name.start].lower() == " and "
            and not is_company(text[last.start : last.end])
        ):
            joined[-1] = replace(joined[-1], name=Span(last.start, entry.name.end))
            spare_ands -= 1
        else:
            joined.append(entry)
    return joined
