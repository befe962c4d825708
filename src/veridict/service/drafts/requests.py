"""What is asked for: the fields of a matter file, with ids where that has paths."""

from typing import Any

from pydantic import Field, model_validator

from veridict.drafting.intake.matter import MatterFields, Texts, without_blanks
from veridict.jobs.drafting.sources import MOST_DOCUMENTS


class DraftRequest(MatterFields):
    documents: Texts = Field(default=(), max_length=MOST_DOCUMENTS)
    """Ids of the matter's documents, which need not be contracts. An email brings what it holds."""
    contracts: Texts = Field(default=(), max_length=MOST_DOCUMENTS)
    """For a letter from the review: a counterparty's name, or a document's id or path."""

    @model_validator(mode="before")
    @classmethod
    def _as_a_form_sends_it(cls, given: Any) -> Any:
        try:
            return without_blanks(given)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
