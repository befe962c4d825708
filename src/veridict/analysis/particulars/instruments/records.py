"""What kind of paper a document is, and which other papers it names."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    AGREEMENT = "agreement"
    AMENDMENT = "amendment"
    RESTATEMENT = "restatement"
    SIDE_LETTER = "side_letter"
    ORDER = "order"
    ASSIGNMENT = "assignment"
    NOTICE = "notice"


class Signing(StrEnum):
    SIGNED = "signed"
    PARTLY_SIGNED = "partly_signed"
    UNSIGNED = "unsigned"
    DRAFT = "draft"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Instrument:
    kind: Kind = Kind.AGREEMENT
    signing: Signing = Signing.UNKNOWN
