"""A contract as it is stored, which is also the cheapest form to hand to a worker process."""

from dataclasses import dataclass, replace

from veridict.analysis.findings import Contract, Facts
from veridict.documents.model import Flag
from veridict.store import shapes


@dataclass(frozen=True, slots=True)
class PackedContract:
    document: bytes
    outline: bytes
    facts: Facts
    flags: tuple[Flag, ...]
    """The reader's, and those that the analysis raised."""

    def unpack(self) -> Contract:
        document = replace(shapes.DOCUMENT.unpack(self.document), flags=self.flags)
        return Contract(document, shapes.OUTLINE.unpack(self.outline), self.facts)
