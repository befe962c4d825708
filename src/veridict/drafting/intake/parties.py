"""Who is on which side."""

import re
from collections.abc import Sequence

from veridict.drafting.intake.matter import PartyTable
from veridict.drafting.records.brief import Party, Side
from veridict.errors import InputError

_SIDES = {
    Side.CLAIMANT: re.compile(
        r"plaintiff|claimant|petitioner|complainant|creditor|injured|victim", re.IGNORECASE
    ),
    Side.RESPONDENT: re.compile(r"defendant|respondent|debtor|tortfeasor|at.fault", re.IGNORECASE),
}
_BYSTANDER = re.compile(
    r"witness|non.?party|third.party|insurer|adjuster|counsel|attorney|expert|\bother$"
    r"|registered agent|agent for service|(?:client|plaintiff)['’]s",
    re.IGNORECASE,
)
_MOVANT = re.compile(r"movant|moving", re.IGNORECASE)
_LENDER = re.compile(r"lender|payee|note.?holder", re.IGNORECASE)
_ACTING_FOR = re.compile(
    r"\b(?:act for|represent|our client(?: is|,)) (?:the )?(plaintiff|defendant)", re.IGNORECASE
)
_ROLE = 'a name and a role, such as "plaintiff" or "defendant"'


class PartyMissing(InputError):
    """A party must be added. Each way of asking for a draft has its own place for one."""


def stated_side(client: str, listed: Sequence[PartyTable]) -> Side | None:
    """The client's side, if any party's role shows it."""
    ours = client_among(client, listed)
    if side := _side(ours.role, ours):
        return side
    theirs = {_side(party.role, ours) for party in listed if party is not ours} - {None, Side.OTHER}
    return next((s for s in _SIDES if s not in theirs), None) if len(theirs) == 1 else None


def likely_side(client: str, listed: Sequence[PartyTable], request: str) -> Side | None:
    """Where no role states it: the side that the request says we act for, or a lender's."""
    ours = client_among(client, listed)
    if said := _ACTING_FOR.search(request):
        return _side(said[1], ours)
    return Side.CLAIMANT if _LENDER.search(ours.role) else None


def seat_parties(
    client: str, listed: Sequence[PartyTable], our_side: Side, *, needs_opponent: bool
) -> tuple[Party, ...]:
    """A role such as "seller" names no side. It is then the client's, or opposite to it."""
    ours = client_among(client, listed)
    opposite = Side.RESPONDENT if our_side is Side.CLAIMANT else Side.CLAIMANT
    parties = tuple(
        Party(
            name=party.name,
            role=party.role,
            side=our_side if party.role == ours.role else _side(party.role, ours) or opposite,
            is_client=party is ours,
            address=party.address,
        )
        for party in listed
    )
    if needs_opponent and not any(party.side is opposite for party in parties):
        raise PartyMissing(
            f"No party is on the other side from the client. Add one to the parties, with {_ROLE}."
        )
    return parties


def client_among(client: str, listed: Sequence[PartyTable]) -> PartyTable:
    if not listed:
        raise PartyMissing(f"No parties are listed. Give each {_ROLE}.")
    names = [_bare(party.name) for party in listed]
    if len(set(names)) < len(names):
        raise InputError("Two of the parties have the same name. List each once.")
    wanted = _bare(client)
    exact = [party for party, name in zip(listed, names, strict=True) if name == wanted]
    near = [party for party, name in zip(listed, names, strict=True) if name.startswith(wanted)]
    if len(exact or near) != 1:
        raise PartyMissing(f"The client is not one of the parties. Add it, with {_ROLE}.")
    return (exact or near)[0]


def _side(role: str, ours: PartyTable) -> Side | None:
    """A "defendant insurer" is a defendant. A "defendant's insurer" is not."""
    if _MOVANT.search(ours.role):
        role = re.sub(r"(?i)respondent", "", role)  # To the motion, whichever side it is on.
    role = re.sub(r"(?i)third.party (?=plaintiff|defendant)", "", role)
    found = sorted((m.start(), side) for side, p in _SIDES.items() if (m := p.search(role)))
    is_party = found and not re.search(r"(?i)['’]s|\b(?:for|of|to)\b|counsel|witness", role)
    if _BYSTANDER.search(role) and not is_party:
        return Side.OTHER
    return found[0][1] if found else None


def _bare(name: str) -> str:
    return " ".join(re.findall(r"\w+", name.casefold())) + " "
