"""The review queue: what is open, by how much it could change the advice."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from operator import itemgetter

from veridict.analysis.agents.records import Severity
from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.deal.decisions.records import Topic
from veridict.deal.queue.questions import on_action, on_cell, on_flag, on_member
from veridict.results.cells import Cell
from veridict.results.dates import Life
from veridict.results.deal import RedFlag
from veridict.results.families import Family
from veridict.results.log import Force, LogEntry
from veridict.results.positions import Action
from veridict.results.queue import Question, Queue
from veridict.results.review import Review


class _Stake(IntEnum):
    STALE = 0
    DEAL = 1
    """An action or a critical flag hangs on it."""
    FLAG = 2
    NEW_FLAG = 3
    NONE = 4


_Asked = tuple[_Stake, Question]
Rank = tuple[int, int, bool, float, float]


def build_queue(review: Review, watched: Mapping[str, Severity]) -> Queue:
    """`watched` has the gravest flag that the playbook can raise from each provision."""
    ranked = ranked_questions(review, watched)
    rest = (question for rank, question in ranked if not is_pressing(rank))
    return Queue(
        pressing=tuple(question for rank, question in ranked if is_pressing(rank)),
        rest=tuple(question.model_copy(update={"evidence": None}) for question in rest),
    )


def ranked_questions(
    review: Review, watched: Mapping[str, Severity]
) -> list[tuple[Rank, Question]]:
    """The weightiest first. A question's rank depends on its own family alone."""
    asker = _Asker(review, watched)
    asked: dict[tuple[str, str], _Asked] = {}
    for stake, question in asker.questions():
        asked.setdefault((question.path, question.about or str(question.stale)), (stake, question))
    return sorted(((asker.rank(each), each[1]) for each in asked.values()), key=itemgetter(0))


def is_pressing(rank: Rank) -> bool:
    return rank[0] != _Stake.NONE


def is_speculative(rank: Sequence[float]) -> bool:
    """Whether its severity is that of a flag which it could raise, and not of one that stands."""
    return rank[0] == _Stake.NEW_FLAG


class _Asker:
    def __init__(self, review: Review, watched: Mapping[str, Severity]) -> None:
        self._review, self._watched = review, watched
        self._cells = {file.path: file.provisions for file in review.documents}
        self._families = {path: family for family in review.families for path in family.documents}
        self._flags: defaultdict[str, list[RedFlag]] = defaultdict(list)
        for flag in review.deal.flags if review.deal else ():
            self._flags[flag.family].append(flag)

    def questions(self) -> Iterator[_Asked]:
        """Of two on one subject, the first counts."""
        stale = (entry for entry in self._review.log if entry.status is Force.STALE)
        yield from ((_Stake.STALE, self._stale(entry)) for entry in stale)
        for family in self._review.families:
            open_cells = [key for key, cell in family.provisions.items() if _is_open(cell)]
            yield from (self._in_force(family, key) for key in open_cells)
            yield from _on_advice(family, self._flags[family.id], open_cells)
            for path in family.documents:
                for key in (key for key, cell in self._cells[path].items() if _is_open(cell)):
                    why = "The terms in force are decided for the family."
                    yield _Stake.NONE, on_cell(family, path, key, self._cells[path][key], why)

    def rank(self, asked: _Asked) -> Rank:
        """An unknown value comes after the material contracts, but before the immaterial."""
        stake, question = asked
        family = self._families.get(question.path)
        position = family.deal if family else None
        cell = family.provisions.get(question.provision or "") if family else None
        return (
            stake,
            (question.severity or (Severity.HIGH if position else Severity.LOW)).rank,
            bool(position and position.material is False),
            -position.value.share if position and position.value else 0.0,
            -cell.probability if cell else -1.0,
        )

    def _stale(self, entry: LogEntry) -> Question:
        why = f"Decision {entry.number} by {entry.by} ({entry.summary}) is stale. {entry.reason}"
        family = self._families.get(entry.path)
        question = family and self._asked_again(entry, family)
        question = question or Question(
            path=entry.path, about="", title=f"Decision {entry.number}", answer="gone", reason=""
        )
        return question.model_copy(update={"reason": why, "stale": entry.number})

    def _asked_again(self, entry: LogEntry, family: Family) -> Question | None:
        topic, _, key = entry.about.rpartition(":")
        if topic == Topic.FLAG:
            raised = (flag for flag in self._flags[family.id] if flag.issue == key)
            return next((on_flag(family, flag) for flag in raised), None)
        if key == Topic.ACTION:
            return on_action(family, family.deal) if family.deal else None
        if key == Topic.FAMILY:
            return on_member(family, next(m for m in family.members if m.path == entry.path))
        if (
            not topic
            and (cell := self._cells[entry.path].get(key))
            and cell.mark
            and cell.mark.stale
        ):
            return on_cell(family, entry.path, key, cell)
        return (
            on_cell(family, None, key, family.provisions[key]) if key in family.provisions else None
        )

    def _in_force(self, family: Family, key: str) -> _Asked:
        cell = family.provisions[key]
        stake, severity, why = self._at_stake(family, key, cell)
        own = next((path for path in family.documents if self._cells[path].get(key) == cell), None)
        return stake, on_cell(family, own, key, cell, why).model_copy(update={"severity": severity})

    def _at_stake(
        self, family: Family, key: str, cell: Cell
    ) -> tuple[_Stake, Severity | None, str]:
        if not (position := family.deal):
            if key in provisions() and provisions()[key].critical:
                return _Stake.DEAL, None, "This provision moves deals."
            return _Stake.NONE, None, "This provision seldom moves a deal."
        raised = [flag for flag in self._flags[family.id] if key in flag.provisions]
        if key in position.depends_on:
            why = "What the deal requires of this contract depends on it."
            return _Stake.DEAL, raised[0].severity if raised else None, why
        for flag in raised:
            if not flag.settled:
                why = f"A finding rests on it: {flag.title} ({flag.severity})."
                return _stake_of(flag), flag.severity, why
        if family.term.settled and family.term.status in (Life.EXPIRED, Life.TERMINATED):
            return _Stake.NONE, None, "The contract has ended."
        worst = self._watched.get(key, Severity.LOW)
        # A bar on assignment raises a flag only through the action, and that does not turn on it.
        idle = key == "anti_assignment" and position.action is Action.NONE
        if not (cell.settled or raised or idle or worst is Severity.LOW):
            return _Stake.NEW_FLAG, worst, f"It could raise a flag, at worst {worst}."
        return _Stake.NONE, None, "No action or flag of this deal turns on it."


def _is_open(cell: Cell) -> bool:
    return not cell.settled or (cell.state is State.FOUND and bool(cell.open_terms))


def _stake_of(flag: RedFlag) -> _Stake:
    stakes = {Severity.CRITICAL: _Stake.DEAL, Severity.LOW: _Stake.NONE}
    return stakes.get(flag.severity, _Stake.FLAG)


def _on_advice(
    family: Family, flags: Sequence[RedFlag], open_cells: Sequence[str]
) -> Iterator[_Asked]:
    """Doubts that no cell would settle."""
    yield from ((_Stake.DEAL, on_member(family, m)) for m in family.members if not m.certain)
    if position := family.deal:
        unexplained = not position.settled and set(position.depends_on).isdisjoint(open_cells)
        if unexplained or position.action is Action.REVIEW:
            yield _Stake.DEAL, on_action(family, position)
    for flag in flags:
        if not flag.settled and set(flag.provisions).isdisjoint(open_cells):
            yield _stake_of(flag), on_flag(family, flag)
