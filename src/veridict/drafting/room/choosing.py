"""Which contract a lawyer means, and who is on each side of it."""

import re
from collections.abc import Sequence
from unicodedata import combining, normalize

from veridict.deal.decisions.naming import slug
from veridict.deal.names import Likeness, best_likeness, compare_names
from veridict.errors import InputError
from veridict.results.documents import Party
from veridict.results.families import Family

_MOST_LISTED = 8
_SMALL_WORDS = {"the", "with", "our", "agreement", "contract"}


def family_named(name: str, families: Sequence[Family]) -> Family:
    """By a file's path, or else by words of its title, its parties and its files' names."""
    wanted = _plain(name)
    words = set(wanted.split("_")) - _SMALL_WORDS or {wanted}
    found = (
        [family for family in families if name in family.documents]
        or [f for f in families if any(f"_{_plain(p)}".endswith(f"_{wanted}") for p in f.documents)]
        or [family for family in families if words <= _words_of(family)]
    ) * bool(wanted)
    if not found:
        raise InputError(
            f"The review has no contract '{name}'. Under contracts, give a counterparty's name or "
            f"a file's path, such as: {_some(families)}."
        )
    if len(found) > 1:
        raise InputError(f"'{name}' fits several contracts. Give one of: {_some(found)}.")
    return found[0]


def party_called(name: str, family: Family) -> Party | None:
    alike = (p for p in family.parties if compare_names(name, p.name) is not Likeness.DIFFERENT)
    return max(alike, key=lambda party: compare_names(name, party.name), default=None)


def counterparties(family: Family, sender: str | None) -> tuple[str, ...]:
    if family.deal and family.deal.sides.target == sender:
        return family.deal.sides.counterparties
    return tuple(party.name for party in family.parties if party.name != sender)


def is_among(labels: Sequence[str], party: Party) -> bool:
    """Whether any of a clause's labels, such as "Customer", stands for the party."""
    by_role = (party.role or "").casefold() in map(str.casefold, labels)
    return by_role or best_likeness(party.name, labels) is not Likeness.DIFFERENT


def described(family: Family) -> str:
    others = family.deal.sides.counterparties if family.deal else ()
    return f"{family.title} with {' and '.join(others)}" if others else family.documents[0]


def _plain(text: str) -> str:
    """Without case, accents, possessives or punctuation."""
    bare = "".join(letter for letter in normalize("NFKD", text) if not combining(letter))
    return slug(re.sub(r"['’]s\b", "", bare))


def _words_of(family: Family) -> set[str]:
    initials = "".join(re.findall(r"\b\w", family.title))
    names = (family.title, initials, *family.documents, *(p.name for p in family.parties))
    return set(_plain(" ".join(names)).split("_"))


def _some(families: Sequence[Family]) -> str:
    more = len(families) - _MOST_LISTED
    paths = "; ".join(family.documents[0] for family in families[:_MOST_LISTED])
    return paths + f"; and {more} more" * (more > 0)
