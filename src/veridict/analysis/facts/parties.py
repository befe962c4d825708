"""The parties: from the preamble if there is one, else from a form, a letter or the signatures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from veridict.analysis.facts.names import is_company, lone_name_at, name_key, names_in
from veridict.analysis.facts.party_lists import DESCRIBED
from veridict.analysis.facts.passages import paragraph_start
from veridict.analysis.facts.preamble import SALUTATION, Preamble
from veridict.analysis.facts.roles import USUAL_ROLE, is_named, is_usual_role, party_from, suits
from veridict.analysis.facts.signatures import signatories
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_OPENING = 4000
_MOST_PARTIES = 100
_LABEL = re.compile(
    rf"""(?:^|(?<=\t)|(?=party\s[a-d]\b))(?:the\s)?["“]?(?P<role>{USUAL_ROLE}|party(?=\sname)|(?:from|to)(?=:))["”]?
    (?:\s(?:full\s)?(?:legal\s)?(?:name|entity))?[ ]?(?:\([^()\n]{{0,40}}\)[ ]?)?
    (?:[:：\t]|$)\s*(?:name:\s*)?""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_VALUE_ENDS = re.compile(
    r"[ ]?(?:[\n\t,(（]|\.?$|\.\s|of\s|(?:trading|doing\sbusiness)\sas\s|t/a\s|d/?b/?a\s)"
)
_DEFINING = re.compile(
    r"""\((?:[^()]{0,80}["“”‘][^()]{0,160}|(?:the\s)?[A-Z][A-Za-z]{1,15})\)"""
    r"""|herein\w*[^()\n"“]{0,30}["“][^"”\n]{1,40}["”]"""
)
_SOMEONE_ELSE = re.compile(r"\)|,\sand\s(?:the\s|[A-Z_\[])|\s(?i:and)\s[_\[*]")
_WHO_WE_ARE = re.compile(
    r"""(?:\b(?P<said>We|You|(?<=Who\s)(?:we|you))\sare:?|["“](?P<defined>[Ww]e|[Yy]ou)[,"”]{1,2}
        (?:,?\s(?:(?:and|or)\s)?["“]\w+[,"”]{1,2}){0,3}\s(?:means?|refers?\sto))\s""",
    re.VERBOSE,
)
_ADDRESS_BLOCK = 450
_LINE = re.compile(r"^(?:To:\s*)?(?=\S)", re.MULTILINE)
_NO_ADDRESSEE = re.compile(r"(?i)re\b|subject|attn|attention|via\b|private|confidential|c/o")


def find_parties(text: str, preamble: Preamble | None) -> tuple[Party, ...]:
    parties = _merged([], preamble.parties if preamble else ())
    if any(party.role is None and not is_company(party.name) for party in parties):
        parties = _spelled_out(parties, list(_introduced(text)))
    for source in (_labelled, _introduced, _in_plain_words, _addressee, signatories):
        if sum(map(is_named, parties)) >= 2:
            break
        parties = _merged(parties, source(text))
    return tuple(parties)


def _spelled_out(parties: list[Party], introduced: list[Party]) -> list[Party]:
    """Replaces a term that the contract has already defined with the party that it stands for."""
    by_term = {term: party for party in introduced for term in (party.role, *party.aliases)}
    return [by_term.get(party.name, party) if party.role is None else party for party in parties]


def _merged(known: list[Party], found: Iterable[Party]) -> list[Party]:
    """Adds the parties that are new, and completes those already known."""
    parties = list(known)
    for party in islice(found, _MOST_PARTIES):
        twin = next((other for other in parties if _is_same(party, other, other in known)), None)
        if twin is None:
            parties.append(party)
        elif is_named(party) and (not is_named(twin) or twin.name == party.role):
            parties[parties.index(twin)] = party
        elif twin.role is None:
            parties[parties.index(twin)] = replace(twin, role=party.role, aliases=party.aliases)
    return _fill_vacant_role(parties, known)


def _fill_vacant_role(parties: list[Party], known: list[Party]) -> list[Party]:
    """Those who sign are "the Investors" whom the preamble left to the signature page."""
    vacant = [party for party in parties if not is_named(party)]
    new = [party for party in parties if party.role is None and party not in known]
    if len(vacant) != 1 or vacant[0] not in known or not new:
        return parties
    named = (party for party in parties if party not in vacant)
    return [replace(party, role=vacant[0].role) if party in new else party for party in named]


def _is_same(party: Party, other: Party, from_elsewhere: bool) -> bool:
    """In one list Acme Inc. and Acme Ltd are two companies. Across sources, spellings vary."""
    name, other_name = party.name.casefold(), other.name.casefold()
    role, other_role = (party.role or party.name).casefold(), (other.role or "").casefold()
    if name in (other_name, other_role) or (role == other_name and not is_company(other.name)):
        return True
    if not from_elsewhere:
        return False
    key, other_key = name_key(party.name), name_key(other.name)
    shortened = not is_company(other.name) and key.startswith(other_key)
    return role == other_role or shortened or key.rstrip("s") == other_key.rstrip("s")


def _labelled(text: str) -> Iterator[Party]:
    """The rows of a cover sheet or an order form, such as "Customer: Acme Ltd"."""
    for label in _LABEL.finditer(text, 0, _OPENING):
        name = lone_name_at(text, label.end())
        if name is None or _LABEL.match(text, name.start) or not _VALUE_ENDS.match(text, name.end):
            continue
        party = party_from(text, name, Span(name.end, name.end), _role_of(label))
        on_its_row = party.role is not None and "\n" not in label[0]
        if is_company(party.name) or (on_its_row and not is_usual_role(party.name)):
            yield party


def _role_of(label: re.Match[str]) -> str | None:
    return label["role"] if is_usual_role(label["role"]) else None


def _introduced(text: str) -> Iterator[Party]:
    """Those whom the opening defines a term for in passing, as letters do."""
    reached, found = 0, 0
    for bracket in _DEFINING.finditer(text, 0, _OPENING):
        paragraph = paragraph_start(text, bracket.start())
        if found >= 2 and paragraph > reached:
            return
        lead = Span(max(reached, paragraph, bracket.start() - 300), bracket.start())
        if party := _introduced_by(text, lead, Span(*bracket.span())):
            reached, found = bracket.end(), found + 1
            yield party


def _introduced_by(text: str, lead: Span, bracket: Span) -> Party | None:
    for name in names_in(text, lead):
        between = text[name.end : bracket.start]
        described = DESCRIBED.match(text, name.end) is not None
        party = party_from(text, name, bracket)
        if party.role is None or not is_named(party) or _SOMEONE_ELSE.search(between):
            continue
        if described and (is_company(party.name) or suits(party.role, party.name)):
            return party
        adjoins = not between.strip(", ")
        if is_company(party.name) and (adjoins or suits(party.role, party.name)):
            return party
        if adjoins and " " in party.name and is_usual_role(party.role):
            return party
    return None


def _in_plain_words(text: str) -> Iterator[Party]:
    """The companies in "We are Acme Ltd" and in '"You" means Acme Ltd'."""
    for cue in _WHO_WE_ARE.finditer(text, 0, _OPENING):
        name = lone_name_at(text, cue.end())
        if name and is_company(written := text[name.start : name.end]):
            yield Party(written, (cue["said"] or cue["defined"]).lower(), span=name)


def _addressee(text: str) -> Iterator[Party]:
    """Whom a letter is written to: the company in its address, or else the person greeted."""
    salutation = SALUTATION.search(text, 0, _OPENING)
    if salutation is None:
        return
    lines = _LINE.finditer(text, max(0, salutation.start() - _ADDRESS_BLOCK), salutation.start())
    names = [
        Party(text[name.start : name.end], span=name)
        for line in lines
        if not _NO_ADDRESSEE.match(text, line.end()) and (name := lone_name_at(text, line.end()))
    ]
    greeted = set(re.findall(r"\w{3,}", salutation[0])) - {"Dear", "Sir", "Sirs", "Madam"}
    people = [i for i, party in enumerate(names) if greeted & set(party.name.split())]
    below = names[people[0] :] if people else names
    companies = [party for party in below if is_company(party.name)]
    yield from companies[-1:] or below[: len(people[:1])]
