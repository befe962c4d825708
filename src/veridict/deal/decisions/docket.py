"""Applies the log at each step of the advice, in the order of these methods."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from veridict.deal.decisions import effects
from veridict.deal.decisions.quotes import cited, nearly_the_same
from veridict.deal.decisions.records import Entry, Topic, Words
from veridict.deal.decisions.staleness import Staleness, Whereabouts
from veridict.deal.decisions.standing import Latest, Standing
from veridict.deal.families import Fix
from veridict.deal.room import Stored
from veridict.results.cells import Cell, Evidence, Ruling
from veridict.results.deal import RedFlag
from veridict.results.documents import ReviewedFile
from veridict.results.families import Family
from veridict.results.log import LogEntry
from veridict.results.positions import Structure

_WORDS_LOST = "Its quote can no longer be found in the document."


class Docket:
    def __init__(self, log: Sequence[Entry], files: Sequence[ReviewedFile], stored: Stored) -> None:
        self._files = files
        self._contract = lru_cache(4)(stored.contract)
        self._where = where = Whereabouts(files)
        self._standing = standing = Standing(log, where)
        self._staleness = Staleness(where, standing.live(Topic.CELL, Topic.IN_FORCE))
        self._cells = standing.judge(Topic.CELL, str, lambda e, _: where.lost(e.source))
        self._members = standing.judge(
            Topic.FAMILY, str, lambda e, _: where.lost(e.source, e.belongs_with)
        )

    def documents(self) -> tuple[ReviewedFile, ...]:
        files = {file.path: file for file in self._files}
        for (path, key), latest in self._cells.items():
            if key in (cells := files[path].provisions):
                cells = cells | {key: self._cell(cells[key], latest)}
                files[path] = files[path].model_copy(update={"provisions": cells})
        return tuple(files.values())

    def fixes(self) -> list[Fix]:
        entries = (latest.entry for latest in self._members.values() if not latest.stale)
        return [
            Fix(entry.source.id, entry.belongs_with.id if entry.belongs_with else None)
            for entry in sorted(entries, key=lambda entry: entry.number)
        ]

    def terms_in_force(self, families: Sequence[Family]) -> list[Family]:
        decided = [self._with_marked_members(family) for family in families]
        own, index = self._judge(Topic.IN_FORCE, families), _index(families)

        def put(n: int, key: str, latest: Latest) -> None:
            if key in (cells := decided[n].provisions):
                cells = cells | {key: self._cell(cells[key], latest)}
                decided[n] = decided[n].model_copy(update={"provisions": cells})

        for (path, key), latest in self._cells.items():
            n = index(path)
            if (n, key) not in own and (reason := self._overtaken(latest, path, families[n])):
                put(n, key, Latest(latest.entry, reason))
        for (n, key), latest in own.items():
            put(n, key, latest)
        return decided

    def actions(self, families: Sequence[Family], structure: Structure) -> list[Family]:
        decided = list(families)
        for (n, _), latest in self._judge(Topic.ACTION, families, structure).items():
            if position := families[n].deal:
                position = effects.decided_position(position, latest.entry, structure, latest.stale)
                decided[n] = families[n].model_copy(update={"deal": position})
        return decided

    def flags(
        self, flags: Sequence[RedFlag], families: Sequence[Family], structure: Structure
    ) -> tuple[tuple[RedFlag, ...], tuple[RedFlag, ...]]:
        """Those that stay, still the gravest first, and those that were dismissed."""
        judged = self._judge(Topic.FLAG, families, structure)
        rulings = {(families[n].id, issue): latest for (n, issue), latest in judged.items()}
        kept, dismissed = list[RedFlag](), list[RedFlag]()
        for flag in flags:
            if latest := rulings.get((flag.family, flag.issue)):
                flag = effects.decided_flag(flag, latest.entry, latest.stale)
            gone = latest and not latest.stale and latest.entry.ruling is Ruling.DISMISSED
            (dismissed if gone else kept).append(flag)
        for subject in rulings.keys() - {(flag.family, flag.issue) for flag in flags}:
            latest = rulings[subject]
            if latest.entry.ruling is not Ruling.DISMISSED:
                self._standing.set(latest.entry, latest.stale or "The flag is no longer raised.")
        return tuple(sorted(kept, key=lambda flag: flag.severity.rank)), tuple(dismissed)

    def log(self) -> tuple[LogEntry, ...]:
        return tuple(self._standing.log())

    def _judge(
        self, topic: Topic, families: Sequence[Family], structure: Structure | None = None
    ) -> dict[tuple[int, str], Latest]:
        return self._standing.judge(
            topic, _index(families), lambda e, n: self._staleness.of(e, families[n], structure)
        )

    def _overtaken(self, latest: Latest, path: str, family: Family) -> str | None:
        """What a document says stays decided, but an amendment may leave it out of force."""
        later = family.documents[family.documents.index(path) + 1 :]
        if latest.stale or not (reason := self._staleness.amended(latest.entry, family, later)):
            return None
        return f"{reason} The decision holds for its own document only."

    def _with_marked_members(self, family: Family) -> Family:
        members = tuple(
            member.model_copy(update={"mark": latest.entry.mark(latest.stale)})
            if (latest := self._members.get((member.path, "")))
            else member
            for member in family.members
        )
        return family.model_copy(update={"members": members})

    def _cell(self, cell: Cell, latest: Latest) -> Cell:
        entry, stale = latest.entry, latest.stale
        if (reading := entry.reading) is None:
            return cell
        if not stale:
            evidence = [e for words in reading.quotes if (e := self._cite(words, cell))]
            if evidence or not reading.quotes:
                return effects.decided_cell(cell, entry, reading, evidence)
        self._standing.set(entry, stale or _WORDS_LOST)
        return effects.stale_cell(cell, entry, reading, stale or _WORDS_LOST)

    def _cite(self, words: Words, cell: Cell) -> Evidence | None:
        """The jury's own quote spares loading the text, and serves if a scan is read anew."""
        if not (path := self._where.paths.get(words.source.id)):
            return None
        theirs = [evidence for evidence in cell.evidence if evidence.path == path]
        same = (e for e in theirs if (e.start, e.quote) == (words.start, words.text))
        alike = (e for e in theirs if nearly_the_same(e.quote, words.text))
        return (
            next(same, None)
            or cited(words, path, self._contract(words.source.id))
            or next(alike, None)
        )


def _index(families: Sequence[Family]) -> Callable[[str], int]:
    return {path: n for n, family in enumerate(families) for path in family.documents}.__getitem__
