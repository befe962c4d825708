"""Nests lettered and numbered items: (a), (i), (A)."""

from dataclasses import dataclass, field

from veridict.clauses.labels import Label, Scheme, readings

_LONGEST_SKIP = 3
_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class Place:
    depth: int
    kind: str
    value: int
    in_sequence: bool = True


@dataclass(slots=True)
class OpenLists:
    """The lists that are open within one section, outermost first."""

    places: list[Place] = field(default_factory=list)

    def place(self, label: Label, following: Label | None) -> Place | None:
        """Where an item fits best. The next item settles whether (i) follows (h) or starts anew."""
        options = item_readings(label)
        ahead = item_readings(following) if following else {}
        fits = [*self._continuing(options, 1), *self._starting(options, 1)]
        if not fits:
            for step in range(2, _LONGEST_SKIP + 1):
                fits += [*self._continuing(options, step), *self._starting(options, step)]
        if not fits:
            fits = self._stray(options, ahead)
        confirmed = (fit for fit in fits if ahead.get(fit.kind) == fit.value + 1)
        return next(confirmed, fits[0] if fits else None)

    def place_of_definition(self) -> Place:
        """Definitions form a list too, though nothing numbers them."""
        depths = (open.depth for open in self.places if open.kind == "term")
        return Place(next(depths, len(self.places)), "term", 0)

    def enter(self, place: Place) -> None:
        self.places[place.depth :] = [place]

    def _continuing(self, options: dict[str, int], step: int) -> list[Place]:
        return [
            Place(open.depth, open.kind, open.value + step, step == 1)
            for open in reversed(self.places)
            if options.get(open.kind) == open.value + step
        ]

    def _starting(self, options: dict[str, int], value: int) -> list[Place]:
        return [
            Place(self._depth_for(kind), kind, value, value == 1)
            for kind in options
            if options[kind] == value
        ]

    def _stray(self, options: dict[str, int], ahead: dict[str, int]) -> list[Place]:
        """An item out of order still counts if its list is open or the next item follows it."""
        kinds = {open.kind for open in self.places}
        return [
            Place(self._depth_for(kind), kind, value, in_sequence=False)
            for kind, value in options.items()
            if ahead.get(kind) == value + 1 or (kind in kinds and value <= 26)
        ]

    def _depth_for(self, kind: str) -> int:
        """A list is not nested straight in one of its own kind: it starts again beside it."""
        if self.places and self.places[-1].kind == kind:
            return len(self.places) - 1
        return min(len(self.places), _DEEPEST)


def item_readings(label: Label) -> dict[str, int]:
    """A plain "1." that is no section is an item like any other."""
    is_plain_number = (
        label.scheme is Scheme.DECIMAL and label.closer == "." and label.text.isdigit()
    )
    return readings(label) if label.scheme is Scheme.ITEM or is_plain_number else {}
