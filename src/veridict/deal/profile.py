"""deal.toml: who is buying whom, how and when."""

import re
import unicodedata
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from veridict.analysis.facts.dates import Calendar
from veridict.results.positions import Structure
from veridict.toml_files import Table, as_list, read_toml

_SCALES = {
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "mio", "million", "millions"), 1e6),
    **dict.fromkeys(("b", "bn", "billion", "billions"), 1e9),
}
_CURRENCY = r"(?:(?:us|usd|c|ca|a|au)?[ ]?\$|[£€¥]|usd|gbp|eur|chf|cad|aud|dollars|pounds|euros?)"
_AMOUNT = re.compile(
    rf"""{_CURRENCY}?[ ]?
    (?: (?P<grouped> [1-9]\d{{0,2}} (?P<mark>[,_'’ ]) \d{{3}} (?:(?P=mark)\d{{3}})* )
        (?: (?!(?P=mark)) [.,] (?P<cents>\d{{1,2}}) )?
      | (?P<dotted> [1-9]\d{{0,2}} (?:\.\d{{3}}){{2,}} )     # "1.250" could be either
      | (?P<plain> \d+ (?:\.\d{{1,2}} | \.\d{{3}}(?=[ ]?[mb]) | ,\d{{1,2}}(?=[ ]?[mb]))? )
    )
    [ ]? (?: (?P<scale> {"|".join(_SCALES)} ) \.? )? [ ]? {_CURRENCY}?""",
    re.VERBOSE,
)


def _tidied(names: tuple[str, ...]) -> tuple[str, ...]:
    if not all(any(map(str.isalnum, name)) for name in names):
        raise ValueError("has an empty name")
    return tuple(dict.fromkeys(" ".join(name.split()) for name in names))


def _as_seen(pasted: str) -> str:
    """Windows wraps the dates and sums that it shows in marks of direction, which come along."""
    shown = "".join(each for each in pasted if unicodedata.category(each) != "Cf")
    return " ".join(shown.replace("\N{NON-BREAKING HYPHEN}", "-").split())


def _day(value: object) -> date | None:
    if value is None or isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    text = _as_seen(value) if isinstance(value, str) else ""
    found = Calendar(text).dates(0, len(text))
    if len(found) != 1 or not found[0].value:
        raise ValueError('should be a date, such as 2027-03-31 or "31 March 2027"')
    if found[0].ambiguous:
        raise ValueError("could be either of two days; write the month as a word")
    return found[0].value


def _amount(value: object) -> object:
    if not isinstance(value, str | bool):
        return value
    if not (match := _AMOUNT.fullmatch(_as_seen(str(value).lower()))):
        raise ValueError('should be a sum, such as "$64 million" or "64,000,000"')
    if whole := match["grouped"] or match["dotted"]:
        figure = f"{''.join(filter(str.isdecimal, whole))}.{match['cents'] or 0}"
    else:
        figure = match["plain"].replace(",", ".")
    return round(float(figure) * _SCALES.get(match["scale"], 1), 2)


def _keyword(value: object) -> object:
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


_Names = Annotated[tuple[str, ...], BeforeValidator(as_list), AfterValidator(_tidied)]
_Day = Annotated[date | None, BeforeValidator(_day)]
_Amount = Annotated[float | None, Field(ge=0), BeforeValidator(_amount)]


class DealTerms(Table):
    """All of a profile but the files that it names."""

    target: _Names
    """With its subsidiaries and former names."""
    structure: Annotated[Structure, BeforeValidator(_keyword)]
    subsidiaries: _Names = ()
    """Those of the target's names, or further ones, that are not themselves being sold."""
    name: str | None = None
    side: Annotated[Literal["buyer", "seller"], BeforeValidator(_keyword)] = "buyer"
    buyer: str | None = None
    buyer_business: str | None = None
    buyer_competes_with: _Names | None = None
    """The counterparties of which the buyer is a competitor. None if nobody has said."""
    as_of: _Day = None
    signing: _Day = None
    closing: _Day = None
    purchase_price: _Amount = None
    materiality: _Amount = None
    """The yearly value from which a contract is material."""
    rwi: bool = False
    """Whether there is representations and warranties insurance."""
    top_customers: _Names = ()
    top_suppliers: _Names = ()
    revenue_column: str | None = None

    @field_validator("target")
    @classmethod
    def _is_named(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not names:
            raise ValueError("should name at least one company")
        return names

    @field_validator("closing")
    @classmethod
    def _follows_signing(cls, closing: date | None, known: ValidationInfo) -> date | None:
        if closing and (signing := known.data.get("signing")) and closing < signing:
            raise ValueError("is before signing")
        return closing


class DealProfile(DealTerms):
    playbook: Path | None = None
    revenue: Path | None = None
    template: Path | None = None
    seller_list: Path | None = None


def read_profile(path: Path) -> DealProfile:
    return read_toml(path, DealProfile)
