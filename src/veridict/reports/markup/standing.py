"""A contract's place in its family, which says whether its words still stand."""

from collections import defaultdict
from dataclasses import dataclass

from veridict.documents.model import Span
from veridict.results.cells import Evidence
from veridict.results.deal import RedFlag
from veridict.results.documents import ReviewedFile
from veridict.results.families import Change, Family, Version
from veridict.results.review import Review

ENDING = (Change.REPLACED, Change.DELETED)


@dataclass(frozen=True, slots=True)
class Standing:
    file: ReviewedFile
    family: Family | None
    flags: tuple[RedFlag, ...]

    @property
    def is_set_aside(self) -> bool:
        """A draft counts where the room has nothing better."""
        members = self.family.members if self.family else ()
        binding = {member.path for member in members if member.binding}
        return bool(binding) and self.file.path not in binding

    def later(self, provision: str, span: Span) -> Version | None:
        """What a later document did to these words, if anything."""
        if self.family is None or self.is_set_aside:
            return None
        after = self.family.documents[self.family.documents.index(self.file.path) + 1 :]
        versions = [v for v in self.family.history.get(provision, ()) if v.path in after]
        cell = self.family.provisions.get(provision)
        if cell and any(span.overlaps(own) for own in self.spans(cell.evidence)):
            # Words still quoted for the term in force, such as a definition, were not replaced.
            versions = [version for version in versions if version.change not in ENDING]
        ended = (version for version in versions if version.change in ENDING)
        return next(ended, versions[-1] if versions else None)

    def spans(self, evidence: tuple[Evidence, ...]) -> list[Span]:
        return [Span(e.start, e.end) for e in evidence if e.path == self.file.path]


def standings(review: Review) -> dict[str, Standing]:
    families = {path: family for family in review.families for path in family.documents}
    flags: defaultdict[str, list[RedFlag]] = defaultdict(list)
    for flag in review.deal.flags if review.deal else ():
        for path in {evidence.path for evidence in flag.evidence}:
            flags[path].append(flag)
    return {
        file.path: Standing(file, families.get(file.path), tuple(flags[file.path]))
        for file in review.documents
    }
