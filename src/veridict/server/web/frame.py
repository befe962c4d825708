"""What surrounds a page: who is signed in, and which matter they are in."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.responses import HTMLResponse

from veridict.server.envelope import API
from veridict.server.guards import Viewing
from veridict.server.web.rendering import render
from veridict.service.access.permits import Permit
from veridict.service.matters import standing_of
from veridict.service.results.lag import Lag, lag_of
from veridict.store.firm.events import Events
from veridict.store.firm.members import Role
from veridict.store.firm.register import Registration


@dataclass(frozen=True, slots=True)
class MatterFrame:
    permit: Permit
    registration: Registration
    last_event: int
    """Taken before the page is read, so that following from it misses no change."""

    @property
    def id(self) -> str:
        return self.permit.matter.id

    @property
    def name(self) -> str:
        return self.registration.name

    @property
    def url(self) -> str:
        return f"/matters/{self.id}"

    @property
    def api_url(self) -> str:
        return API + self.url

    @property
    def on_hold(self) -> bool:
        return self.registration.legal_hold

    @property
    def in_workspace(self) -> bool:
        return self.permit.service.workspace is not None

    @property
    def can_review(self) -> bool:
        return self.permit.role.covers(Role.REVIEWER)

    @property
    def can_manage(self) -> bool:
        return self.permit.role.covers(Role.OWNER)

    def first_review(self) -> Lag:
        """How far it has got, for a page that has nothing to show without it."""
        return lag_of(self.permit, None)

    def source_url(self, document_id: str, start: int | None = None, end: int | None = None) -> str:
        """Of a document, with the words from `start` to `end` highlighted."""
        words = "" if start is None else f"?start={start}&end={end}"
        return f"{self.url}/documents/{document_id}{words}"

    def render(self, template: str, status: int = 200, **values: object) -> HTMLResponse:
        return render(template, status, matter=self, user=self.permit.user, **values)


def _frame(permit: Viewing) -> MatterFrame:
    last_event = Events(permit.service.engine, permit.matter.id).last()
    return MatterFrame(permit, standing_of(permit).registration, last_event)


InMatter = Annotated[MatterFrame, Depends(_frame)]
