"""Whether a recorded reply is a vote. It is judged afresh each time that it is used."""

from collections.abc import Callable

from veridict.llm.asking import Prompt, R, Rejected, Rejection, T
from veridict.llm.ledger import Outcome, Progress, Recorded
from veridict.llm.schema import parse
from veridict.llm.tokens import fewest_tokens

_BY_THE_SERVICE = (Rejection.REFUSED, Rejection.CUT_SHORT)


def judge(
    recorded: Recorded, prompt: Prompt[R], read: Callable[[R], T]
) -> tuple[Outcome, T | None]:
    if recorded.call.outcome in _BY_THE_SERVICE:
        return recorded.call.outcome, None
    # The limit that was sent leaves room for reasoning, so a reply can run on without meeting it.
    if fewest_tokens(recorded.reply) > prompt.max_tokens:
        return Rejection.TOO_LONG, None
    try:
        return Progress.ACCEPTED, read(parse(recorded.reply, prompt.reply))
    except Rejected as rejected:
        return rejected.reason, None
