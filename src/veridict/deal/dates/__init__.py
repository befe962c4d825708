from collections.abc import Sequence
from datetime import date
from pathlib import Path

from veridict.deal.room import Room
from veridict.results.families import Family


def with_dates(family: Family, room: Room, as_of: date) -> Family:
    return family
