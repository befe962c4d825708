"""What a reader is told beside the answer to a question, in a terminal or on a page."""

import re
from collections.abc import Iterator

from veridict.answers.holodata import Answer, Standing

STANDINGS = {
    Standing.MATCHES: "Matching",
    Standing.UNDECIDED: "Could not be decided",
    Standing.UNREAD: "Could not be read",
    Standing.DOES_NOT_MATCH: "Not matching",
}
"""In the order in which they are listed."""

_STEP = re.compile(r"^Step \d+: ")


def is_calculated(answer: Answer) -> bool:
    return any(figure.calculated for figure in answer.numerical_metadata)


def working(answer: Answer) -> list[str]:
    steps = [_STEP.sub("", step) for step in answer.inference_chain]
    shown = answer.survey.understood_as.rstrip(".") if answer.survey else None
    return [step for step in steps if not (shown and shown in step)]


def cautions(answer: Answer) -> Iterator[str]:
    if answer.ambiguity.detected and answer.ambiguity.note not in answer.answer:
        yield answer.ambiguity.note
    for reference in answer.cross_references:
        if not reference.in_slice:
            yield f"{reference.mention}: {reference.impact}"
