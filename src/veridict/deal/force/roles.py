"""The agreement's parties, under the other names that a later member gives them."""

import re
from dataclasses import replace

from veridict.analysis.findings import Contract, Facts, Party
from veridict.deal.names import Likeness, compare_names, first_word

_SIGN_OFF = re.compile(r"(?im)^(?:yours|sincerely|very truly|(?:kind |best )?regards)\b")


def with_aliases(facts: Facts, later: Contract) -> Facts:
    taken = {name.lower() for party in facts.parties for name in _names(party)}
    writer = _writer(facts, later)
    parties = []
    for party in facts.parties:
        same = (
            p for p in later.facts.parties if compare_names(p.name, party.name) >= Likeness.PROBABLE
        )
        names = [name for other in same for name in _names(other)]
        if writer:
            names.append("we" if party is writer else "you")
        fresh = [name for name in dict.fromkeys(names) if name.lower() not in taken]
        parties.append(replace(party, aliases=(*party.aliases, *fresh)))
    return replace(facts, parties=tuple(parties))


def swaps_roles(facts: Facts, later: Contract) -> bool:
    """Whether a role of the agreement, such as "Company", now means the other side."""
    owners = {name.lower(): party for party in facts.parties for name in _names(party)}
    return any(
        owners[name.lower()] is not own
        for party in later.facts.parties
        for own in facts.parties
        if compare_names(party.name, own.name) is Likeness.SAME
        for name in _names(party)
        if name.lower() in owners
    )


def _names(party: Party) -> list[str]:
    return [name for name in (party.role, *party.aliases) if name]


def _writer(facts: Facts, letter: Contract) -> Party | None:
    """Of two parties, the one named first after "Yours sincerely"."""
    text = letter.document.text
    closing = _SIGN_OFF.search(text)
    if closing is None or len(facts.parties) != 2:
        return None
    below = text[closing.end() :].casefold()
    places = {below.find(first_word(party.name)): party for party in facts.parties}
    places.pop(-1, None)
    return places[min(places)] if places else None
