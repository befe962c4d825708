"""What the report's script is given. A family carries only the answers that are its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup
from pydantic import TypeAdapter

from veridict.analysis.findings import Doubt
from veridict.analysis.provisions import Provision, provisions
from veridict.reports import wording
from veridict.reports.answers import STANDINGS, Answer, Quote, Standing, quotes_of
from veridict.reports.digest import Digest, Row
from veridict.reports.families import CHANGES, FamilyRow, cautions, dated
from veridict.reports.outcomes import result_in_words
from veridict.reports.queue import PRESSING, REST, Point
from veridict.results.cells import Evidence
from veridict.results.deal import RedFlag
from veridict.results.families import Version


@dataclass(frozen=True, slots=True)
class Note:
    """A paragraph of the panel, with the words that it rests on."""

    title: str
    text: str = ""
    tags: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    decision: str = ""


@dataclass(frozen=True, slots=True)
class FamilyData:
    first: int
    name: str
    answers: dict[str, Answer]
    history: dict[str, list[Note]]
    parts: dict[str, list[Note]]
    """By heading."""
    documents: list[int]


@dataclass(frozen=True, slots=True)
class PointData:
    title: str
    reading: str
    reason: str
    where: str
    row: str = ""
    """A document's number, or a family's after "f"."""
    key: str = ""
    quote: Quote | None = None
    severity: str = ""


@dataclass(frozen=True, slots=True)
class PageData:
    provisions: list[Provision]
    standings: dict[Standing, str]
    doubts: dict[Doubt, str]
    rows: list[Row]
    numbers: dict[str, int]
    """Of each document, by its path."""
    families: list[FamilyData]
    queue: list[PointData]
    rest: list[PointData]


def page_data(
    digest: Digest, families: Sequence[FamilyRow], points: Mapping[str, Sequence[Point]]
) -> Markup:
    data = PageData(
        list(provisions().values()),
        STANDINGS,
        wording.DOUBTS,
        digest.rows,
        {path: row.number for path, row in digest.row_at.items()},
        [_family(row, digest) for row in families],
        *([_point(point) for point in points[name]] for name in (PRESSING, REST)),
    )
    unused = {"rows": {"__all__": {"advised"}}}
    text = TypeAdapter(PageData).dump_json(data, exclude_defaults=True, exclude=unused).decode()
    # With no "<" in it, nothing in the data can close its element.
    return Markup(text.replace("<", "\\u003c"))


def _family(row: FamilyRow, digest: Digest) -> FamilyData:
    family, term = row.family, row.family.term
    members = [
        _note(dated(m), m.path, [m.link] if m.link else (), cautions(m), wording.decision(m.mark))
        for m in family.members
    ]
    parts = {
        "Result for this deal": _result(row),
        "Flags": list(map(_flag, row.flags)),
        "Not in the room": [_note(lack.what, "", lack.evidence) for lack in family.lacks],
        "Term": [_note(row.life, term.calculation, term.evidence)],
        "Documents": members,
    }
    return FamilyData(
        row.first.number,
        row.name,
        {key: own for key, own in row.answers.items() if own is not row.first.answers[key]},
        {key: [_version(row, each) for each in history] for key, history in family.history.items()},
        parts,
        [digest.row_at[path].number for path in family.documents],
    )


def _result(row: FamilyRow) -> list[Note]:
    if (position := row.family.deal) is None:
        return []
    said = f"{position.reason} {position.doubt or ''}"
    decision = wording.decision(position.mark)
    return [_note(result_in_words(position), said, position.evidence, (), decision)]


def _flag(flag: RedFlag) -> Note:
    tags = [flag.severity.value] + ["unsettled"] * (not flag.settled)
    said = f"{flag.finding} {flag.action}"
    return _note(flag.title, said, flag.evidence, tags, wording.decision(flag.mark))


def _version(row: FamilyRow, version: Version) -> Note:
    title = f"{CHANGES[version.change]} by {row.label(version.path)}"
    return _note(title, version.note, version.evidence)


def _note(
    title: str, text: str, evidence: Sequence[Evidence], tags: Sequence[str] = (), mark: str = ""
) -> Note:
    legible = wording.legible
    return Note(legible(title), legible(text), tuple(tags), quotes_of(evidence[:1]), mark)


def _point(point: Point) -> PointData:
    family, row = point.family, point.row
    where = family.name if family else wording.legible(point.path)
    if family and row and not point.in_force and len(family.family.members) > 1:
        where += f" ({row.name})"
    number = f"f{family.number}" if family and point.in_force else str(row.number) if row else ""
    said = (point.title, point.reading, point.reason)
    return PointData(*said, where, number, point.key, point.quote, point.severity or "")
