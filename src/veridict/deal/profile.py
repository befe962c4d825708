from datetime import date
from pathlib import Path
from typing import Literal

from veridict.results.positions import Structure
from veridict.toml_files import Table, read_toml


class DealProfile(Table):
    target: tuple[str, ...]
    structure: Structure
    name: str | None = None
    side: Literal["buyer", "seller"] = "buyer"
    buyer: str | None = None
    as_of: date | None = None
    signing: date | None = None
    closing: date | None = None
    purchase_price: float | None = None
    playbook: Path | None = None
    revenue: Path | None = None
    template: Path | None = None
    seller_list: Path | None = None


def read_profile(path: Path) -> DealProfile:
    return read_toml(path, DealProfile)
