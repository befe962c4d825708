"""The names under which the target may appear in a room, for a person to accept or pass over."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from veridict.deal.names import Likeness, best_likeness, company_key
from veridict.service.access.permits import Permit

_MOST = 3


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    documents: int


@dataclass(frozen=True, slots=True)
class Candidates:
    documents: int
    """How many were reviewed, and name any party."""
    target: tuple[Candidate, ...]
    """The party that most share, or those that tie. Empty if a known name is in the room."""
    kin: tuple[Candidate, ...]
    """Parties that recur where the target is absent, as a former name or a subsidiary would."""


def candidates_of(permit: Permit, known: Sequence[str] = ()) -> Candidates:
    """`known` are the names that the deal already gives the target."""
    facts = (outcome.facts for outcome in permit.matter.outcomes().values())
    return candidates_among([[p.name for p in each.parties] for each in facts if each], known)


def candidates_among(documents: Sequence[Sequence[str]], known: Sequence[str] = ()) -> Candidates:
    """Each document is the names of its parties."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name in (name for names in documents for name in names):
        spellings[company_key(name)][name] += 1
    names = {key: min(seen, key=lambda n: (-seen[n], n)) for key, seen in spellings.items()}
    sides = [{company_key(name) for name in each} for each in documents if each]
    own = {key for key, name in names.items() if best_likeness(name, known) > Likeness.DIFFERENT}
    leaders = [] if own else _leaders(sides)
    own |= {key for key, _ in leaders}
    kin = _kin(sides, own) if len(leaders) < 2 else []
    return Candidates(
        len(sides),
        tuple(Candidate(names[key], count) for key, count in leaders),
        tuple(Candidate(names[key], count) for key, count in kin),
    )


def _leaders(sides: Sequence[set[str]]) -> list[tuple[str, int]]:
    counts = Counter(key for keys in sides for key in keys)
    most = max(counts.values(), default=0)
    tied = sorted(key for key, count in counts.items() if count == most)
    return [(key, most) for key in tied] if len(tied) <= _MOST else []


def _kin(sides: Sequence[set[str]], own: set[str]) -> list[tuple[str, int]]:
    """One that has contracted with the target is more likely its counterparty."""
    kin: list[tuple[str, int]] = []
    while len(kin) < _MOST:
        opposite = {key for keys in sides if keys & own for key in keys}
        leaders = _leaders([keys - opposite for keys in sides if not keys & own])
        # An agreement and its amendments make both of their parties recur, and neither lead.
        if len(leaders) != 1 or leaders[0][1] < 2:
            break
        kin += leaders
        own = own | {leaders[0][0]}
    return kin
