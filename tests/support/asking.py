"""One small question for a model, with a reply that must quote its source."""

from typing import Literal

from pydantic import BaseModel

from veridict.llm.asking import Draw, Subject
from veridict.llm.contracts import PromptContract
from veridict.llm.grounding import check_number, figures, locate

CLAUSE = "The Tenant shall not sublet the Boathouse for more than 14 days."
GOOD = {"answer": "barred", "quote": "shall not sublet the Boathouse", "days": 14}
SUBJECT = Subject("lease", "cell", "subletting")


class Subletting(BaseModel):
    answer: Literal["barred", "allowed"]
    quote: str
    days: int | None


CONTRACT = PromptContract(
    "subletting", Subletting, 2, 60, "You read leases.", ("Be brief.",), ("May they?", "Can they?")
)


def ask(caller, model, vote=0, *, clause=CLAUSE, subject=SUBJECT, temperature=None):
    def read(reply):
        locate(reply.quote, clause)
        if reply.days is not None:
            check_number(reply.days, figures(clause))
        return reply.answer

    prompt = CONTRACT.render(vote, {"clause": clause})
    return caller.ask(prompt, Draw(model.id, vote, temperature), subject, read)


def outcomes(ledger):
    return [call.outcome for call in ledger.calls()]
