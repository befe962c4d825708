"""Where a decision's document is now, and why the decision may no longer hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from veridict.deal.decisions.records import Entry, Source, Topic
from veridict.deal.decisions.wording import provision_name, spaced
from veridict.results.cells import Ruling
from veridict.results.documents import ReviewedFile, Status
from veridict.results.families import Family
from veridict.results.positions import Structure


class Whereabouts:
    """A document is known by its bytes, so it is followed through any rename or move."""

    def __init__(self, files: Sequence[ReviewedFile]) -> None:
        self.ids = {f.path: f.document_id or "" for f in files if f.status is Status.REVIEWED}
        self.paths = {id: path for path, id in self.ids.items()}
        self._room = {file.path: file.document_id for file in files}

    def of(self, entry: Entry) -> str | None:
        """The document itself, what took its place, or what is left of its family."""
        found = [self.paths.get(entry.source.id)]
        found.append(entry.source.path if entry.source.path in self.ids else None)
        if entry.about.topic not in (Topic.CELL, Topic.FAMILY):
            found += map(self.paths.get, entry.basis.members)
        return next(filter(None, found), None)

    def lost(self, *sources: Source | None) -> str | None:
        for source in sources:
            if source and source.id not in self.paths:
                if source.path not in self._room:
                    return f"{source.path} has left the room."
                if self._room[source.path] == source.id:
                    return f"{source.path} is no longer reviewed as a contract."
                return f"{source.path} has changed."
        return None


class Staleness:
    """For decisions that rest on a whole family."""

    def __init__(self, where: Whereabouts, on_cells: Iterable[Entry]) -> None:
        self._where = where
        self._corrections: defaultdict[str | None, list[Entry]] = defaultdict(list)
        for entry in on_cells:
            if entry.ruling is not Ruling.CONFIRMED:
                self._corrections[where.of(entry)].append(entry)

    def of(self, entry: Entry, family: Family, structure: Structure | None = None) -> str | None:
        return next(filter(None, self._reasons(entry, family, structure)), None)

    def amended(self, entry: Entry, family: Family, paths: Sequence[str]) -> str | None:
        """Whether one of `paths`, which the lawyer did not have, bears on the decision."""
        new = [path for path in paths if self._where.ids[path] not in entry.basis.members]
        for key in entry.basis.provisions:
            for version in family.history.get(key, ()):
                if version.path in new:
                    return f"{version.path} now bears on {provision_name(key).lower()}."
        if new and not entry.basis.provisions:
            return f"{new[0]} has joined the family."
        if new and len(family.missing) > entry.basis.gaps:
            return f"{new[0]} shows that a document of the family is missing."
        return None

    def _reasons(
        self, entry: Entry, family: Family, structure: Structure | None
    ) -> Iterator[str | None]:
        basis = entry.basis
        yield self._where.lost(entry.source, *basis.sources)
        for source in basis.sources:
            if (path := self._where.paths[source.id]) not in family.documents:
                yield f"{path} is no longer in the family."
        yield self.amended(entry, family, family.documents)
        if basis.structure and basis.structure is not structure:
            yield f"It was made for the {spaced(basis.structure)}."
        if basis.target and family.deal and basis.target != family.deal.sides.target:
            yield f"It took {basis.target} for the target."
        for path in family.documents:
            for later in self._corrections.get(path, ()):
                beneath = entry.about.topic is not later.about.topic
                if beneath and later.at > entry.at and later.about.key in basis.provisions:
                    yield f"Decision {later.number} has since changed a cell that it rests on."
