from collections.abc import Sequence
from datetime import date
from pathlib import Path

from veridict.deal.playbook import Playbook
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.deal import RedFlag
from veridict.results.families import Family


def raise_flags(
    families: Sequence[Family], room: Room, profile: DealProfile, playbook: Playbook, as_of: date
) -> tuple[RedFlag, ...]:
    return ()
