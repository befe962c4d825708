"""The matter file, in TOML or JSON."""

import datetime
import json
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field, StringConstraints

from veridict.answers.question import Wanted
from veridict.answers.reading.values import values_in
from veridict.documents.encoding import decode
from veridict.errors import InputError
from veridict.toml_files import Table, as_list, checked, parse_toml, read_typed

MOST_BYTES = 256_000


def _one_line(value: object) -> object:
    is_number = isinstance(value, int) and not isinstance(value, bool)
    return " ".join(str(value).split()) if isinstance(value, str) or is_number else value


def _joined(value: object) -> object:
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        return ", ".join(value)
    return value


def _as_written(*kinds: Wanted) -> BeforeValidator:
    """So that "$50,000" and "March 1, 2027" are read as a lawyer means them."""

    def read(value: object) -> object:
        found = [v for _, v in values_in(value)] if isinstance(value, str) else []
        is_plain = len(found) == 1 and found[0].kind in kinds and not found[0].doubt
        return found[0].exact if is_plain else value

    return BeforeValidator(read)


Line = Annotated[str, BeforeValidator(_one_line), StringConstraints(min_length=1, max_length=500)]
Address = Annotated[Line, BeforeValidator(_joined)]
Texts = Annotated[tuple[str, ...], BeforeValidator(as_list)]
Money = Annotated[Decimal, _as_written(Wanted.AMOUNT, Wanted.NUMBER), Field(ge=0)]


def _called(*names: str) -> Any:
    """An optional key, under any of the names that people give it."""
    return Field(default=None, validation_alias=AliasChoices(*names))


class PartyTable(Table):
    name: Line
    role: Line
    address: Address | None = _called("address", "mailing_address")
    # For the lawyer's own reference. A draft takes such facts only from the documents.
    type: Line | None = _called("type", "entity_type", "kind")
    state: Line | None = _called("state", "state_of_incorporation", "incorporated_in")
    principal_place_of_business: Line | None = None
    citizenship: Line | None = None
    contact: Line | None = None
    phone: Line | None = _called("phone", "telephone")
    email: Line | None = None


class CounselTable(Table):
    name: Line | None = _called("name", "attorney", "attorney_name", "lawyer")
    firm: Line | None = _called("firm", "law_firm", "firm_name")
    bar_number: Line | None = _called("bar_number", "state_bar_number", "bar_no", "bar", "sbn")
    address: Address | None = _called("address", "firm_address")
    phone: Line | None = _called("phone", "telephone", "tel", "phone_number")
    fax: Line | None = _called("fax", "facsimile")
    email: Line | None = _called("email", "e_mail", "email_address")


class ConfidentialTable(Table):
    minimum_settlement: Money | None = None
    notes: Texts = ()


class MatterFields(Table):
    """All of a matter file that is the same on a server."""

    summary: Annotated[str, StringConstraints(strip_whitespace=True, max_length=20_000)]
    jurisdiction: Line
    client: Line
    documents: Texts = ()
    parties: tuple[PartyTable, ...] = Field(default=(), max_length=100)
    court: Line | None = None
    case_number: Line | None = None
    document_type: Line | None = None
    motion_type: Line | None = None
    claims: Texts = ()
    date: Annotated[datetime.date, _as_written(Wanted.DATE)] | None = None
    contracts: Texts = ()
    counsel: CounselTable = CounselTable()
    confidential: ConfidentialTable = ConfidentialTable()


class MatterFile(MatterFields):
    workspace: str | None = None


def read_matter(path: Path) -> MatterFile:
    data = read_typed(path, MOST_BYTES)
    parse = _parse_json if decode(data).lstrip().startswith("{") else parse_toml
    try:
        table = without_blanks(parse(str(path), data))
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be a matter file.") from None
    return checked(str(path), table, MatterFile)


def _parse_json(name: str, data: bytes) -> Any:
    try:
        return json.loads(decode(data))
    except json.JSONDecodeError as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from None


def without_blanks(value: Any) -> Any:
    """A key that a form left empty was not given."""
    if isinstance(value, dict):
        given = {key: item for key, item in value.items() if item is not None}
        return {key: without_blanks(item) for key, item in given.items() if str(item).strip()}
    return list(map(without_blanks, value)) if isinstance(value, list) else value
