"""Arguments and options that several commands share."""

from decimal import Decimal, InvalidOperation
from typing import Annotated

import typer


def parse_share(text: str) -> float:
    """Reads "0.01", "1%" and, as much of the world writes it, "0,5 %"."""
    number = text.strip().replace(",", ".")
    try:
        return float(Decimal(number.removesuffix("%")) / (100 if number.endswith("%") else 1))
    except InvalidOperation:
        raise typer.BadParameter(f"'{text}' is not a share such as 0.01 or 1%.") from None


Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, folders or zips.", show_default=False)
]
Workers = Annotated[
    int | None,
    typer.Option(metavar="N", help="How many processes to use. Default: up to one a core."),
]
MaxError = Annotated[
    float | None,
    typer.Option(
        metavar="SHARE",
        parser=parse_share,
        help="The share of settled cells that may be wrong, as 0.01 or 1%. Default: 1%.",
    ),
]
