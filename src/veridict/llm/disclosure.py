"""What was sent to whom, and what it cost."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from veridict.llm.asking import Rejection
from veridict.llm.ledger import Call, Failure, Progress
from veridict.llm.models import is_loopback


@dataclass(frozen=True, slots=True)
class Disclosure:
    """Every request to one model at one host. A request that failed may still have been read."""

    model: str
    host: str
    on_this_machine: bool
    document_ids: tuple[str, ...]
    """Those that have since left the room included."""
    tasks: tuple[str, ...]
    requests: int
    accepted: int
    rejected: dict[Rejection, int]
    failed: dict[Failure, int]
    characters: int
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars, for the requests whose cost is known. None if a reply had no price."""
    first_at: datetime
    last_at: datetime


def disclosures(calls: Iterable[Call]) -> tuple[Disclosure, ...]:
    groups: defaultdict[tuple[str, str], list[Call]] = defaultdict(list)
    for call in calls:
        groups[call.model, call.host].append(call)
    return tuple(_disclosure(*recipient, groups[recipient]) for recipient in sorted(groups))


def _disclosure(model: str, host: str, calls: list[Call]) -> Disclosure:
    outcomes = Counter(sorted(call.outcome for call in calls))
    unpriced = any(call.cost is None and not isinstance(call.outcome, Failure) for call in calls)
    costs = [call.cost for call in calls if call.cost is not None]
    return Disclosure(
        model=model,
        host=host,
        on_this_machine=is_loopback(host),
        document_ids=tuple(sorted({call.subject.document_id for call in calls})),
        tasks=tuple(sorted({call.subject.task for call in calls})),
        requests=len(calls),
        accepted=outcomes[Progress.ACCEPTED],
        rejected={why: count for why, count in outcomes.items() if isinstance(why, Rejection)},
        failed={why: count for why, count in outcomes.items() if isinstance(why, Failure)},
        characters=sum(call.characters for call in calls),
        input_tokens=sum(call.input_tokens or 0 for call in calls),
        output_tokens=sum(call.output_tokens or 0 for call in calls),
        cost=None if unpriced or not costs else math.fsum(costs),
        first_at=min(call.started_at for call in calls),
        last_at=max(call.started_at for call in calls),
    )
