"""What surrounds a page: who is signed in, and which matter they are in."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.responses import HTMLResponse

from veridict.server.guards import Viewing
from veridict.server.web.rendering import render
from veridict.service.access.permits import Permit
from veridict.service.matters import standing_of
from veridict.service.results.lag import Lag, lag_of
from veridict.store.firm.events import Events
from veridict.store.firm.members import Role


@dataclass(frozen=True, slots=True)
class MatterFrame:
    permit: Permit
    name: str
    last_event: int
    """Taken before the page is read, so that following from it misses no change."""

    @property
    def id(self) -> str:
        return self.permit.matter.id

    @property
    def url(self) -> str:
        return f"/matters/{self.id}"

    @property
    def can_review(self) -> bool:
        return self.permit.role.covers(Role.REVIEWER)

    @property
    def can_manage(self) -> bool:
        return self.permit.role.covers(Role.OWNER)

    def first_review(self) -> Lag:
        """How far it has got, for a page that has nothing to show without it."""
        return lag_of(self.permit, None)

    def render(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        return render(template, status, matter=self, user=self.permit.user, **values)


def _frame(permit: Viewing) -> MatterFrame:
    last_event = Events(permit.service.engine, permit.matter.id).last()
    return MatterFrame(permit, standing_of(permit).registration.name, last_event)


InMatter = Annotated[MatterFrame, Depends(_frame)]
