from collections.abc import Sequence
from datetime import date
from pathlib import Path

from veridict.deal.room import Room
from veridict.results.families import Family


def with_terms_in_force(family: Family, room: Room) -> Family:
    return family.model_copy(
        update={"provisions": room.papers[family.documents[0]].file.provisions}
    )
