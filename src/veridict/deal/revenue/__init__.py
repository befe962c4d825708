from collections.abc import Sequence
from datetime import date
from pathlib import Path

from veridict.deal.engagement import Engagement
from veridict.deal.playbook import Playbook
from veridict.deal.room import Room
from veridict.results.deal import Revenue
from veridict.results.families import Family


def with_revenue(
    families: Sequence[Family], room: Room, engagement: Engagement, playbook: Playbook
) -> tuple[list[Family], Revenue | None]:
    return list(families), None
