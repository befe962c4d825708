"""A cell's typed terms, as they are read and as they are corrected."""

from collections.abc import Sequence
from dataclasses import dataclass

from veridict.reports import wording
from veridict.reports.answers import Answer, Term
from veridict.results.cells import Cell
from veridict.results.documents import Party
from veridict.server.web.pages.panel.fields import Field, term_field
from veridict.service.board.cells import terms_of

_FIELDS_WHEN_NONE_IS_STATED = 4


@dataclass(frozen=True, slots=True)
class TermsView:
    stated: tuple[Term, ...]
    denied: tuple[Term, ...]
    """Those that are a plain "no"."""
    fields: tuple[Field, ...]
    other_fields: tuple[Field, ...]
    """For the terms that are neither stated nor in doubt."""


def terms_view(key: str, cell: Cell, answer: Answer, parties: Sequence[Party]) -> TermsView:
    repeats = _repeats(cell)
    terms = [t for t in answer.terms if t.name not in map(wording.term_name, repeats)]
    denied = [t for t in terms if t.value == "No" and not (t.open or t.agreed)]
    fields = [term_field(term, parties) for term in terms_of(key, cell) if term.kind]
    stated = (f for f in fields if f.open or f.values not in ((), ("no",)))
    leading = [f for f in stated if f.name not in repeats] or fields[:_FIELDS_WHEN_NONE_IS_STATED]
    return TermsView(
        stated=tuple(term for term in terms if term not in denied),
        denied=tuple(denied),
        fields=tuple(leading),
        other_fields=tuple(field for field in fields if field not in leading),
    )


def _repeats(cell: Cell) -> set[str]:
    """The terms that only say what another does. A correction keeps them in step."""
    terms = cell.terms
    twins = {
        "effects": (terms.get("effect"),),
        "period": f"{terms.get('days')} days",
        "notice_period": f"{terms.get('notice_days')} days",
        "holder_is_other_party": False,
    }
    return {name for name, same in twins.items() if terms.get(name) == same} - {*cell.open_terms}
