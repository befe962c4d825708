"""Bounds on this room's own error, from a lawyer's check of a random sample."""

from veridict.results.cells import Record


class Stratum(Record):
    """The settled cells that were found, or those that were not."""

    cells: int
    drawn: int
    checked: int
    wrong: int
    error_bound: float
    """A drawn cell that nobody has checked yet counts as wrong."""
    more_to_draw: int
    """For the wanted bound, if no further cell is wrong."""


class Certificate(Record):
    seed: int
    confidence: float
    """That the bounds of both strata hold, and with them the two below."""
    wanted: float
    checked_by: tuple[str, ...]
    found: Stratum
    not_found: Stratum
    error_bound: float
    missed_bound: int
    """The most provisions that were settled as not found and are there."""

    @property
    def unchecked(self) -> int:
        return sum(stratum.drawn - stratum.checked for stratum in (self.found, self.not_found))

    def in_words(self) -> list[str]:
        """Sentences for any deliverable."""
        found, absent = self.found, self.not_found
        said = [
            f"{' and '.join(self.checked_by) or 'Nobody has yet'} checked a random sample (seed "
            f"{self.seed}) of the answers that Veridict settled."
        ]
        if self.checked_by:
            said += [
                f"Of {found.cells:,} provisions found, {found.checked:,} were checked and "
                f"{found.wrong} wrong. Of {absent.cells:,} settled as not found, "
                f"{absent.checked:,} were checked and {absent.wrong} wrong.",
                f"With {self.confidence:.0%} confidence, at most {rounded_up(self.error_bound)} "
                f"of the settled answers in this room are wrong, and at most "
                f"{self.missed_bound:,} provisions were missed among them.",
            ]
        if self.unchecked:
            said.append(f"{self.unchecked:,} drawn cells are unchecked, and count as wrong.")
        if more := found.more_to_draw + absent.more_to_draw:
            said.append(
                f"A bound of {100 * self.wanted:g}% on both kinds needs {more:,} more checks, if "
                "none of them is wrong."
            )
        return said


def rounded_up(share: float) -> str:
    """A bound is never rounded down."""
    return f"{-(-round(share * 1e6) // 1000) / 10:g}%"
