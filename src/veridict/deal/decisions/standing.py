"""Which entries of the log count, as one run finds out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from veridict.deal.decisions.records import Entry, Topic
from veridict.deal.decisions.staleness import Whereabouts
from veridict.results.log import Force, LogEntry

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Latest:
    """The one decision that a record shows."""

    entry: Entry
    stale: str | None


class Standing:
    def __init__(self, entries: Sequence[Entry], where: Whereabouts) -> None:
        self._entries, self._where = entries, where
        self._status: dict[int, tuple[Force, str | None]] = {}
        for entry in entries:
            if entry.withdraws:
                self._status[entry.number] = Force.STANDS, None
                self._status[entry.withdraws] = Force.WITHDRAWN, f"By entry {entry.number}."
        latest: dict[Hashable, Entry] = {}
        for entry in (entry for entry in entries if entry.number not in self._status):
            subject = entry.source.id, entry.about, entry.basis.members, entry.basis.structure
            if subject in latest:
                self._replace(latest.pop(subject), entry)
            latest[subject] = entry
        self._live = list(latest.values())

    def live(self, *topics: Topic) -> list[Entry]:
        return [entry for entry in self._live if entry.about.topic in topics]

    def judge(
        self,
        topic: Topic,
        place: Callable[[str], K],
        staleness: Callable[[Entry, K], str | None],
    ) -> dict[tuple[K, str], Latest]:
        """By place and key: the last decision that holds or, if none does, the last one made."""
        groups: defaultdict[tuple[K, str], list[Latest]] = defaultdict(list)
        for entry in self.live(topic):
            if path := self._where.of(entry):
                at = place(path)
                groups[at, entry.about.key].append(Latest(entry, staleness(entry, at)))
        return {subject: self._choose(rivals) for subject, rivals in groups.items()}

    def set(self, entry: Entry, stale: str | None) -> None:
        self._status[entry.number] = Force.STALE if stale else Force.STANDS, stale

    def log(self) -> Iterator[LogEntry]:
        for entry in self._entries:
            unheard = self._where.lost(entry.source) or "This review has no deal profile."
            status, reason = self._status.get(entry.number, (Force.STALE, unheard))
            yield LogEntry(
                number=entry.number,
                at=entry.at,
                by=entry.by,
                ruling=None if entry.withdraws else entry.ruling,
                path=self._where.of(entry) or entry.source.path,
                about=str(entry.about),
                summary=entry.summary,
                note=entry.note,
                status=status,
                reason=reason,
            )

    def _choose(self, rivals: Sequence[Latest]) -> Latest:
        chosen = max(rivals, key=lambda rival: (not rival.stale, rival.entry.number))
        for rival in rivals:
            self._replace(rival.entry, chosen.entry)
        self.set(chosen.entry, chosen.stale)
        return chosen

    def _replace(self, entry: Entry, successor: Entry) -> None:
        self._status[entry.number] = Force.REPLACED, f"By decision {successor.number}."
