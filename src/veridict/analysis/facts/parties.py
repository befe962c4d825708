"""The parties: from the preamble if there is one, else from a form, a letter or the signatures."""

import re
from collections.abc import Iterable, Iterator

from veridict.analysis.facts.names import (
    COMPANY_FORM,
    is_company,
    name_at,
    name_ending_at,
    name_key,
)
from veridict.analysis.facts.party_lists import may_be_party
from veridict.analysis.facts.passages import sentence_at
from veridict.analysis.facts.preamble import Preamble
from veridict.analysis.facts.roles import party_from
from veridict.analysis.facts.signatures import signatories
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_OPENING = 3500
_ROLE = r"""party\s[a-d12]|customer|client|provider|service\sprovider|supplier|vendor|company|buyer
    |seller|purchaser|licensor|licensee|landlord|tenant|lessor|lessee|employer|employee|contractor
    |consultant|partner|reseller|distributor|subscriber|borrower|lender|guarantor|franchisor
    |franchisee|sponsor|agent|principal|owner|assignor|assignee|discloser|recipient|manufacturer"""
_LABELLED = re.compile(
    rf"""(?:^|(?<=\t)|(?=party\s[a-d]\b))(?:the\s)?["“]?(?P<role>{_ROLE})["”]?
    (?:\s(?:legal\s)?(?:name|entity))?[ ]?(?:\([^()\n]{{0,40}}\)[ ]?)?[:：\t]\s*(?:name:\s*)?""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_DEFINING = re.compile(r"""[^()\n]{0,220}?\([^()]{0,60}["“”][^()]{0,120}\)""")


def find_parties(text: str, preamble: Preamble | None) -> tuple[Party, ...]:
    parties = _distinct(preamble.parties if preamble else ())
    for source in (_labelled, _introduced, signatories):
        if len(parties) >= 2:
            break
        parties = _distinct([*parties, *source(text)])
    return parties


def _distinct(parties: Iterable[Party]) -> tuple[Party, ...]:
    by_name: dict[str, Party] = {}
    for party in parties:
        key = name_key(party.name)
        known = by_name.get(key)
        if (
            known
            and known.role
            and party.role
            and known.role != party.role
            and known.name != party.name
        ):
            key = party.name  # Acme Inc. and Acme Ltd are two companies.
        if not any(name_key(other.role or "") == key for other in by_name.values()) or party.role:
            by_name.setdefault(key, party)
    return tuple(by_name.values())


def _labelled(text: str) -> Iterator[Party]:
    """The rows of a cover sheet or an order form, such as "Customer: Acme Ltd"."""
    for label in _LABELLED.finditer(text, 0, _OPENING):
        name = name_at(text, label.end())
        if (
            name
            and may_be_party(text[name.start : name.end])
            and not _LABELLED.match(text, name.start)
        ):
            yield party_from(text, name, Span(name.end, name.end), label["role"])


def _introduced(text: str) -> Iterator[Party]:
    """Companies that the opening defines a term for in passing, as letters do."""
    reached, found = 0, 0
    for form in COMPANY_FORM.finditer(text, 0, _OPENING):
        name = name_ending_at(text, form) if form.start() >= reached else None
        if name is None or not may_be_party(text[name.start : name.end]):
            continue
        if (defining := _DEFINING.match(text, name.end)) and is_company(
            text[name.start : name.end]
        ):
            party = party_from(text, name, Span(*defining.span()))
            if party.role:
                if found >= 2 and sentence_at(text, name.start).start > reached:
                    return
                reached, found = defining.end(), found + 1
                yield party
