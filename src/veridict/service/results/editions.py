"""A conclusion as one reader is to have it: masked or not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

from veridict.masking.redaction import Redactor
from veridict.service.access.permits import Permit
from veridict.service.results.current import Conclusion, fresh_conclusion
from veridict.service.results.press import Press

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Edition:
    permit: Permit
    conclusion: Conclusion
    masked: bool

    @classmethod
    def fresh(cls, permit: Permit, masked: bool = False) -> Self:
        """A reader may ask for masking, but cannot decline the operator's."""
        return cls(permit, fresh_conclusion(permit), masked or permit.service.settings.mask_exports)

    @property
    def press(self) -> Press:
        return self.permit.service.part(Press)

    @property
    def redactor(self) -> Redactor | None:
        return self.conclusion.redactor if self.masked else None

    def shown(self, record: T) -> T:
        return self.conclusion.redactor.record(record) if self.masked else record

    def kept(self, name: str, make: Callable[[], bytes]) -> bytes:
        name = f"masked {name}" if self.masked else name
        return self.press.kept(self.permit.matter, self.conclusion.revision, name, make)
