"""Every matter's retention and hold. Only those that the administrator is on are named."""

from collections.abc import Iterable
from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from veridict.reports.wording import day
from veridict.server.guards import Administering, TheService
from veridict.server.paging import Paging
from veridict.server.web.rendering import render
from veridict.service.access.accounts import colleagues, names_of
from veridict.service.access.oversight import Overseen, all_matters, name_if_member
from veridict.service.access.principals import Principal
from veridict.service.context import Service

router = APIRouter()


@dataclass(frozen=True, slots=True)
class MatterRow:
    matter: Overseen
    name: str | None
    owners: list[str]

    @property
    def label(self) -> str:
        whose = f"{self.owners[0]}'s" if self.owners else "With no owner"
        return self.name or f"{whose}, opened {day(self.matter.created_at.date())}"


def rows_of(service: Service, admin: Principal, matters: Iterable[Overseen]) -> list[MatterRow]:
    names = names_of(service)
    return [
        MatterRow(
            matter,
            name_if_member(service, admin, matter.id),
            sorted(names[owner_id] for owner_id in matter.owner_ids),
        )
        for matter in matters
    ]


@router.get("/admin/matters")
def matters_page(
    request: Request, service: TheService, admin: Administering, window: Paging
) -> HTMLResponse:
    matters = window.of(all_matters(service, admin))
    return render(
        "admin/matters.html",
        user=admin.user,
        rows=rows_of(service, admin, matters.items),
        total=matters.total,
        colleagues=colleagues(service),
        url=request.url,
        window=window,
    )
