"""The draft schedule of material contracts, and the check of the seller's."""

from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_lowercase

from veridict.reports.blocks import (
    Block,
    Column,
    Content,
    Heading,
    Paper,
    Role,
    note,
    paragraph,
    table,
)
from veridict.results.families import Family
from veridict.results.lists import Limb, ListCheck, MaterialContract, Schedule

_TITLE = "Material contracts"
_CAUTION = (
    "Draft. The definition in the purchase agreement controls: conform the headings and their "
    "numbers to it. All in square brackets is to be confirmed."
)


def schedule_paper(schedule: Schedule) -> Paper:
    opening = paragraph(_TITLE, role=Role.TITLE), note(_CAUTION)
    return Paper(_TITLE, (*opening, *_limbs(schedule.limbs)), "Disclosure schedule", "Draft")


def comparison_paper(check: ListCheck, schedule: Schedule, families: Sequence[Family]) -> Paper:
    title = "The seller's list against the data room"
    paths = {family.id: family.documents[0] for family in families}
    grounds: dict[str, list[str]] = {}
    for limb in schedule.limbs:
        for contract in limb.contracts:
            doubt = "" if contract.certain else " (to be confirmed)"
            grounds.setdefault(contract.family, []).append(limb.title + doubt)
    unlisted: list[Sequence[Content]] = [
        [[paragraph(c.description), note(paths[c.family])], list(map(paragraph, grounds[c.family]))]
        for c in sorted(check.not_listed, key=lambda contract: not contract.certain)
    ]
    wrong: list[Sequence[Content]] = [
        [[paragraph(m.entry), note(paths[m.family])], list(map(paragraph, m.differences))]
        for m in check.misdescribed
    ]
    blocks = (
        paragraph(title, role=Role.TITLE),
        note(f"{check.entries} entries were read from {check.source}."),
        *_part("Scheduled, but not in the room", ["Entry"], [[e] for e in check.not_in_room]),
        *_part("In the room and qualifying, but not scheduled", ["Contract", "Under"], unlisted),
        *_part("Described wrongly", ["Entry", "Difference"], wrong),
    )
    return Paper(title, blocks, _TITLE, "Privileged and confidential")


def _limbs(limbs: Sequence[Limb]) -> Iterator[Block]:
    numbers = count(1)
    for letter, limb in zip(ascii_lowercase, limbs, strict=False):
        yield Heading(f"({letter}) {limb.title}", level=2)
        rows = [[f"{next(numbers)}.", _entry(contract)] for contract in limb.contracts]
        yield table([Column("", 1), Column("", 16)], rows) if rows else paragraph("[None.]")


def _entry(contract: MaterialContract) -> str:
    sentence = contract.description.removesuffix(".") + "."
    return sentence if contract.certain else f"[{sentence}]"


def _part(title: str, heads: list[str], rows: Sequence[Sequence[Content]]) -> Iterator[Block]:
    yield Heading(title, level=2)
    columns = [Column(head, 3 - place) for place, head in enumerate(heads)]
    yield table(columns, rows) if rows else paragraph("None.")
