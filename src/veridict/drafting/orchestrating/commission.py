"""All that the phases are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from veridict.drafting.authorities.desk import Desk
from veridict.drafting.bundle import Source
from veridict.drafting.packs.loading import Packs
from veridict.drafting.records.brief import Brief, Confidences
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.room import Room
from veridict.panel.panel import Panel


@dataclass(frozen=True)
class Commission:
    brief: Brief
    confidences: Confidences
    sources: Sequence[Source]
    """The last is the lawyer's own request."""
    packs: Packs
    desk: Desk
    unread: tuple[Unresolved, ...] = ()
    room: Room | None = None
    panel: Panel | None = None

    @cached_property
    def jury(self) -> Panel | None:
        """The panel, told of the sources, in case it masks what they mark as personal."""
        return self.panel and self.panel.about(source.document.text for source in self.sources)
