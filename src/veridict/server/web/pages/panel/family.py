"""A contract as a whole: its documents, its dates and what the deal sets off in it."""

from dataclasses import dataclass
from datetime import date

from veridict.deal.flags.figures import round_money
from veridict.reports import wording
from veridict.reports.calendar.diary import EVENTS, LIVES, Appointment
from veridict.results.dates import KeyDate
from veridict.results.deal import RedFlag
from veridict.results.families import Family
from veridict.server.web.pages.panel.advice import Under, structures_of
from veridict.server.web.pages.panel.links import CellLink, Links
from veridict.server.web.pages.panel.member import Listed, members_of
from veridict.service.board.examining import Dossier


@dataclass(frozen=True, slots=True)
class Dated:
    name: str
    actors: str
    is_past: bool
    key: KeyDate


@dataclass(frozen=True, slots=True)
class FamilyView:
    family: Family
    source: str
    life: str
    worth: str
    warnings: tuple[str, ...]
    """What was wrong with reading its documents."""
    structures: tuple[Under, ...]
    flags: tuple[RedFlag, ...]
    dismissed: tuple[RedFlag, ...]
    members: tuple[Listed, ...]
    dates: tuple[Dated, ...]
    stated: tuple[CellLink, ...]


def view_of(found: Dossier, links: Links) -> FamilyView:
    detail, family, value = found.detail, found.detail.family, found.row.value
    assert family
    dates = sorted(family.dates, key=lambda key: key.date or date.max)
    return FamilyView(
        family=family,
        source=links.opening(()),
        life=LIVES[family.term.status],
        worth=f"Customer {value.rank}, {round_money(value.amount, value.currency)}"
        if value
        else "",
        warnings=tuple(
            f"{links.label(file.path)}: {wording.flag_name(flag)}"
            for file in detail.files
            for flag in file.flags
        ),
        structures=structures_of(found, family.deal) if family.deal else (),
        flags=detail.flags,
        dismissed=detail.dismissed,
        members=members_of(family),
        dates=tuple(_dated(key, family, found.setting.as_of) for key in dates),
        stated=tuple(each for each in links.cells(family.provisions) if each.brief.found),
    )


def _dated(key: KeyDate, family: Family, as_of: date) -> Dated:
    is_past = key.date is not None and key.date < as_of
    return Dated(EVENTS[key.event], Appointment(family, key, None).actors, is_past, key)
