"""Columns that users add to the grid."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from veridict.results.columns import AnswerType
from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.board import columns

router = APIRouter(prefix="/matters/{matter_id}/columns", tags=["columns"])


class ColumnGiven(BaseModel, extra="forbid"):
    name: str
    question: Annotated[str, Field(max_length=2_000)] | None = None
    examples: tuple[str, ...] = Field((), description="Clauses of the kind to find.")
    type: AnswerType | None = Field(None, description="By default, what the question asks for.")


@router.get("")
def list_columns(permit: Viewing, window: Paging) -> Page[columns.ColumnShown]:
    """The matter's own columns, oldest first."""
    return window.of(columns.list_columns(permit))


@router.post("", status_code=202)
def add_column(permit: Reviewing, body: ColumnGiven) -> columns.ColumnShown:
    """Add a column by a question, by examples or by both. A job fills it in."""
    return columns.add_column(permit, body.name, body.question, body.type, body.examples)


@router.delete("/{column_id}", status_code=204)
def remove_column(permit: Reviewing, column_id: str) -> None:
    """Remove a column. Its decisions stay in the log."""
    columns.remove_column(permit, column_id)
