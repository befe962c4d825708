"""The obligations agent: who must do what, when, and on pain of what."""

import re
from collections.abc import Sequence

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.obligations.actors import Actors
from veridict.analysis.agents.obligations.consequences import consequence
from veridict.analysis.agents.obligations.deadlines import deadline
from veridict.analysis.agents.obligations.duties import Duty, duties
from veridict.analysis.agents.obligations.excerpts import excerpt, limits_in, shorten, tidy
from veridict.analysis.agents.obligations.heads import heads
from veridict.analysis.agents.obligations.statements import Statement, statements
from veridict.analysis.agents.obligations.triggers import inner_trigger, opening_trigger
from veridict.analysis.agents.records import Obligation
from veridict.clauses.model import Clause
from veridict.clauses.sentences import trim
from veridict.documents.model import Span

__all__ = ["read_obligations"]

_PRONOUN = re.compile(r"(?i)^(?:it(?: or s?he)?|they)\b")
_COMMA_TWICE = re.compile(r"""(?<=[,;][”"’]),""")
_LONGEST = 1000


def read_obligations(case: Case, clause: Clause) -> tuple[Obligation, ...] | None:
    """None for boilerplate, and for a clause with no "shall", "must" or the like."""
    read = statements(case, clause)
    if not any(heads(statement, case.once(Actors)) for statement in read):
        return None
    return tuple(
        _obligation(case, duty, read[index : index + 3])
        for index, statement in enumerate(read)
        for duty in duties(statement, case.once(Actors))
    )


def _obligation(case: Case, duty: Duty, onwards: Sequence[Statement]) -> Obligation:
    statement = onwards[0]
    opening = opening_trigger(statement, duty.front)
    trigger = opening or inner_trigger(statement, duty.predicate, duty.verb)
    return Obligation(
        span=_span(case, statement, duty),
        obligor=duty.obligor,
        obligation_description=_description(case, statement, duty, opening),
        trigger_condition=excerpt(statement.words(*trigger), _LONGEST) if trigger else None,
        deadline=None if duty.forbids else _deadline(statement, duty),
        consequences_of_breach=consequence(onwards, duty.verb, duty.forbids),
    )


def _deadline(statement: Statement, duty: Duty) -> str | None:
    """An item's own, or else that of its lead-in, as in "shall promptly (a) ... and (b) ..."."""
    stem, (start, end) = duty.stem[-1], duty.predicate
    if start - stem[1] <= 1:
        return deadline(statement, duty.front, (stem[0], end), duty.verb)
    own = deadline(statement, duty.front, duty.predicate, duty.verb)
    return own or deadline(statement, duty.front, stem, stem[1])


def _has_items(statement: Statement, duty: Duty) -> bool:
    """A proviso that ends a lead-in does not itself introduce the list."""
    bare = statement.bare
    proviso = bare.endswith("; provided that ", 0, duty.stem[0][0]) and "follow" not in bare[-80:]
    return statement.items is not None and duty.predicate[1] == len(bare) and not proviso


def _span(case: Case, statement: Statement, duty: Duty) -> Span:
    start = duty.stem[-1][0] if duty.stem[-1][1] == duty.predicate[0] else duty.predicate[0]
    span = statement.locate(duty.front[0] if duty.front[1] == start else start, duty.predicate[1])
    return trim(case.text, span)


def _limits(front: str) -> str:
    words = tidy(limits_in(front))
    return words if " " in words else ""


def _description(
    case: Case, statement: Statement, duty: Duty, trigger: tuple[int, int] | None
) -> str:
    """The duty's own words, after any limits that come before them, but without its trigger."""
    start, end = duty.front
    around = [(start, trigger[0]), (trigger[1], end)] if trigger else [duty.front]
    around += [duty.aside] if duty.aside else []
    limits = ", ".join(filter(None, (_limits(statement.words(*words)) for words in around)))
    pieces = [f"{shorten(limits, _LONGEST)},"] if limits else []
    subject, *rest = (statement.words(*words) for words in (*duty.stem, duty.predicate))
    if limits and subject.startswith("The "):
        subject = f"t{subject[1:]}"
    pieces += [_PRONOUN.sub(lambda _: duty.obligor, subject), *rest]
    if statement.items and _has_items(statement, duty):
        pieces += case.cut(statement.items).split()
    if duty.ending:
        pieces[-1] = f"{tidy(pieces[-1])} … {tidy(statement.words(*duty.ending))}"
    words = " ".join(filter(None, pieces)).replace(" ,", ",").replace(" :", ":")
    return excerpt(_COMMA_TWICE.sub("", words), _LONGEST + min(len(limits), 2 * _LONGEST))
