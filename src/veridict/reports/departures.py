"""The comparison agent's forms, as `review.json` holds them."""

from collections.abc import Iterable, Mapping

from veridict.analysis.agents import comparison
from veridict.documents.model import Span
from veridict.results.assemble import Analyses, Source
from veridict.results.documents import Departure, Form, TermDeparture


def forms_by_document(
    forms: Iterable[comparison.Form], paths: Mapping[str, str], analyses: Analyses
) -> dict[str, Form]:
    """Forms are numbered from the one with the most contracts."""
    found = {}
    for number, form in enumerate(sorted(forms, key=lambda form: -len(form.members)), 1):
        for member in form.members:
            id = member.document
            source = Source(paths[id], analyses.document(id), analyses.outline(id))
            found[id] = Form(
                number=number,
                contracts=len(form.members),
                departures=tuple(_departure(d, source, paths[d.other]) for d in member.differences),
                terms=tuple(_term(d, source, paths[d.other]) for d in member.terms),
            )
    return found


def _departure(difference: comparison.Difference, source: Source, other_path: str) -> Departure:
    (evidence,) = source.cite([difference.span])
    return Departure(
        kind=difference.kind.value,
        evidence=evidence,
        other_path=other_path,
        other_quote=difference.other_text,
        changed=_within(difference.span, (word.span for word in difference.words)),
        other_changed=_within(difference.other_span, (w.other_span for w in difference.words)),
        from_form=difference.from_form,
    )


def _term(difference: comparison.TermDifference, source: Source, other_path: str) -> TermDeparture:
    (evidence,) = source.cite([difference.span])
    return TermDeparture(
        provision=difference.provision,
        term=difference.term,
        value=difference.value,
        evidence=evidence,
        other_path=other_path,
        other_value=difference.other_value,
        from_form=difference.from_form,
    )


def _within(quote: Span, words: Iterable[Span]) -> tuple[tuple[int, int], ...]:
    return tuple((w.start - quote.start, w.end - quote.start) for w in words if w.start < w.end)
