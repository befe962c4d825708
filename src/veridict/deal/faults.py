"""Keeps an internal error in one family from costing the advice on all the others."""

import os
from collections.abc import Callable
from typing import TypeVar

from veridict.results.families import Family

T = TypeVar("T")


class Faults:
    def __init__(self) -> None:
        self.notices: list[str] = []

    def attempt(self, what: str, family: Family, step: Callable[[Family], T], otherwise: T) -> T:
        """`otherwise` must leave the family open, never cleared."""
        try:
            return step(family)
        except Exception as error:
            if os.environ.get("VERIDICT_DEBUG"):
                raise
            self.notices.append(
                f"{family.documents[0]}: its {what} could not be worked out, because of an "
                f"internal error ({type(error).__name__}). Review it by hand."
            )
            return otherwise
