"""From decisions as given to entries of the log, checked against the review that was shown."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import get_args

from veridict.analysis.agents.records import Severity
from veridict.deal.decisions import columns, naming, readings
from veridict.deal.decisions.quotes import Finder, quoted
from veridict.deal.decisions.records import (
    About,
    Basis,
    ColumnReading,
    Entry,
    Reading,
    Source,
    Topic,
    Words,
)
from veridict.deal.decisions.request import Decision, Verb
from veridict.deal.decisions.wording import answer, provision_name, spaced
from veridict.deal.room import Stored
from veridict.errors import InputError
from veridict.results.cells import Ruling
from veridict.results.deal import RedFlag
from veridict.results.documents import ReviewedFile
from veridict.results.families import Family
from veridict.results.positions import Action
from veridict.results.review import Review

_RULINGS = {"confirm": Ruling.CONFIRMED, "correct": Ruling.CORRECTED, "dismiss": Ruling.DISMISSED}
_TRANSFER = ("change_of_control", "anti_assignment")
_ACTIONS = [action.value for action in Action if action is not Action.REVIEW]


class Recorder:
    def __init__(
        self,
        review: Review,
        stored: Stored,
        log: Sequence[Entry],
        at: datetime,
        read_value: columns.ValueReader,
    ) -> None:
        self._columns, self._read_value = review.columns, read_value
        self._deal, self._stored, self._at = review.deal, stored, at
        self._log = list(log)
        self._withdrawn = {entry.withdraws for entry in log}
        self._files = naming.Files(review.documents)
        self._sources = {f.path: Source(f.document_id or "", f.path) for f in review.documents}
        self._families = {path: family for family in review.families for path in family.documents}
        self._family_ids = {path: family.id for path, family in self._families.items()}
        self._flags: defaultdict[str, dict[str, RedFlag]] = defaultdict(dict)
        for flag in (*(review.deal.flags if review.deal else ()), *review.dismissed_flags):
            self._flags[flag.family].setdefault(flag.issue, flag)
        self._just_read: dict[tuple[Source, About], Reading] = {}
        self._just_ruled: dict[tuple[str, str], ColumnReading] = {}

    def record(self, decision: Decision, by: str | None, words: Words | None = None) -> Entry:
        """Raises `InputError`. A decision builds on those recorded before it.

        `words` are its quote, if the caller knows already where that stands.
        """
        verb = naming.one_of(decision.ruling, get_args(Verb), "a ruling")
        name = " ".join((decision.by or by or "").split())
        if not name:
            raise InputError("Say who decides: every decision is made under a name.")
        if verb == "withdraw":
            entry = self._withdrawal(decision)
        else:
            entry = self._ruled(verb, decision, words)
        note = (decision.note or "").strip() or None
        self._log.append(replace(entry, number=len(self._log) + 1, at=self._at, by=name, note=note))
        return self._log[-1]

    def _withdrawal(self, decision: Decision) -> Entry:
        number = decision.number
        if not isinstance(number, int) or not 1 <= number <= len(self._log):
            raise InputError("Give the number of the decision to withdraw, as in the log.")
        earlier = self._log[number - 1]
        if earlier.withdraws:
            raise InputError(f"Entry {number} is a withdrawal. Make the decision again instead.")
        if number in self._withdrawn:
            raise InputError(f"Decision {number} was already withdrawn.")
        self._withdrawn.add(number)
        summary = f"Withdrew decision {number}"
        return replace(earlier, withdraws=number, summary=summary, reading=None)

    def _ruled(self, verb: str, decision: Decision, words: Words | None) -> Entry:
        ruling, about = _RULINGS[verb], naming.about(decision.about)
        _check_fits(decision, ruling, about)
        of_one_file = about.topic in (Topic.CELL, Topic.FAMILY)
        file = self._files.named(decision.file, None if of_one_file else self._family_ids)
        family = self._families[file.path]
        source = self._sources[file.path if of_one_file else family.documents[0]]
        entry = Entry(
            number=0, at=self._at, by="", ruling=ruling, source=source, about=about, summary=""
        )
        if about.topic is Topic.ACTION:
            return self._action(entry, family, decision.to)
        if about.topic is Topic.FLAG:
            return self._flag(entry, family, decision.to)
        if about.topic is Topic.FAMILY:
            return self._member(entry, family, decision.to)
        if about.topic is Topic.COLUMN:
            return self._column(entry, family, decision, words)
        return self._cell(entry, file, family, decision, words)

    def _cell(
        self,
        entry: Entry,
        file: ReviewedFile,
        family: Family,
        decision: Decision,
        words: Words | None,
    ) -> Entry:
        key, in_force = entry.about.key, entry.about.topic is Topic.IN_FORCE
        cell = (family if in_force else file).provisions[key]
        place = entry.source, entry.about
        reading = self._just_read.get(place) or readings.as_shown(cell, self._sources)
        if entry.ruling is Ruling.CORRECTED:
            paths = reversed(family.documents) if in_force else [file.path]
            find = self._finder([self._sources[path] for path in paths], words)
            parties = family.parties if in_force or len(file.parties) < 2 else file.parties
            reading = readings.corrected(reading, decision, key, parties, find, self._stored)
        elif entry.ruling is Ruling.CONFIRMED:
            reading = replace(reading, open_terms=())
        else:
            reading = readings.ABSENT
        self._just_read[place] = reading
        name = provision_name(key) + (" in force" if in_force else "")
        summary = f"{name}: {answer(key, reading.state, reading.terms)}"
        return replace(entry, reading=reading, summary=summary, basis=self._basis(family, [key]))

    def _column(
        self, entry: Entry, family: Family, decision: Decision, words: Words | None
    ) -> Entry:
        column = columns.column_named(entry.about.key, self._columns)
        cell = next(cell for cell in column.cells if cell.family == family.id)
        place = family.id, column.key
        shown = self._just_ruled.get(place) or columns.as_shown(column, cell, self._sources)
        sources = [self._sources[path] for path in reversed(family.documents)]
        find = self._finder(sources, words)
        reading = self._just_ruled[place] = columns.ruled(
            shown, entry.ruling, decision, column, find, self._stored, self._read_value
        )
        return replace(
            entry,
            about=About(Topic.COLUMN, column.key),
            column=reading,
            summary=f"{column.name}: {columns.answer(column, reading.state, reading.value)}",
            basis=replace(self._basis(family, ()), sources=tuple(sources)),
        )

    def _action(self, entry: Entry, family: Family, to: str | None) -> Entry:
        if not (self._deal and (position := family.deal)):
            raise InputError("There is no action to decide: the review had no deal profile.")
        action = Action.NONE if entry.ruling is Ruling.DISMISSED else position.action
        if entry.ruling is Ruling.CORRECTED:
            action = Action(naming.one_of(to or "", _ACTIONS, "an action"))
        elif action is Action.REVIEW:
            raise InputError(f"This action is left to you. Correct it to: {', '.join(_ACTIONS)}.")
        keys = [*_TRANSFER, *position.depends_on, *(step.provision for step in position.steps)]
        basis = self._basis(family, keys, on_the_deal=True)
        summary = f"Action in the {spaced(self._deal.profile.structure)}: {spaced(action)}"
        return replace(entry, action=action, summary=summary, basis=basis)

    def _flag(self, entry: Entry, family: Family, to: str | None) -> Entry:
        flags = self._flags[family.id]
        flag = flags[naming.one_of(entry.about.key, flags, "a flag of this contract")]
        severity = flag.severity
        if entry.ruling is Ruling.CORRECTED:
            severity = Severity(naming.one_of(to or "", list(Severity), "a severity"))
        on_the_deal = not set(_TRANSFER).isdisjoint(flag.provisions)
        return replace(
            entry,
            about=About(Topic.FLAG, flag.issue),
            severity=severity,
            summary=f"{flag.title}: {'no issue' if entry.ruling is Ruling.DISMISSED else severity}",
            basis=self._basis(family, flag.provisions, on_the_deal),
        )

    def _member(self, entry: Entry, family: Family, to: str | None) -> Entry:
        other = None
        if entry.ruling is Ruling.CORRECTED:
            if (other := self._files.named(to or "").path) == entry.source.path:
                raise InputError("Name another file. To have it stand alone, dismiss its family.")
        elif entry.ruling is Ruling.CONFIRMED:
            other = next((path for path in family.documents if path != entry.source.path), None)
        if other is None:
            return replace(entry, summary="Stands alone")
        return replace(entry, summary=f"Belongs with {other}", belongs_with=self._sources[other])

    def _finder(self, sources: Sequence[Source], words: Words | None) -> Finder:
        if words and words.source not in sources:
            where = sources[0].path + (" or its family" if sources[1:] else "")
            raise InputError(f"The quote must be in {where}.")
        return lambda quote: words or quoted(quote, sources, self._stored)

    def _basis(self, family: Family, keys: Sequence[str], on_the_deal: bool = False) -> Basis:
        touching = [version.path for key in keys for version in family.history.get(key, ())]
        cells = [family.provisions[key] for key in keys if key in family.provisions]
        quoted = [evidence.path for cell in cells for evidence in cell.evidence]
        return Basis(
            members=tuple(self._sources[path].id for path in family.documents),
            sources=tuple(self._sources[path] for path in dict.fromkeys(touching + quoted)),
            provisions=tuple(dict.fromkeys(keys)),
            gaps=len(family.missing),
            structure=self._deal.profile.structure if on_the_deal and self._deal else None,
            target=family.deal.sides.target if on_the_deal and family.deal else None,
        )


def _check_fits(decision: Decision, ruling: Ruling, about: About) -> None:
    """Nothing that a lawyer gives may be ignored."""
    of_a_cell, of_another = bool(decision.quote or decision.terms), bool(decision.to)
    if ruling is not Ruling.CORRECTED and (of_a_cell or of_another):
        raise InputError("Only a correction takes a quote, terms or a new value.")
    if about.topic in (Topic.CELL, Topic.IN_FORCE):
        if of_another:
            raise InputError("A cell is corrected with a quote, or terms such as effect=consent.")
    elif about.topic is Topic.COLUMN:
        if decision.terms or (ruling is Ruling.CORRECTED and not (of_a_cell or of_another)):
            raise InputError("A cell of your own column is corrected with a value or a quote.")
    elif of_a_cell:
        raise InputError("Only a provision takes a quote or terms.")
    elif ruling is Ruling.CORRECTED and not of_another:
        raise InputError(f"Say what to correct the {about.topic} to.")
