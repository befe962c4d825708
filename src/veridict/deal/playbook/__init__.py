from dataclasses import dataclass, field

from veridict.deal.engagement import GivenFile
from veridict.deal.positions.matrix import Matrix


@dataclass(frozen=True, slots=True)
class Playbook:
    name: str = "Default"
    matrix: Matrix = field(default_factory=Matrix)


def load_playbook(own: GivenFile | None = None) -> Playbook:
    return Playbook()
