"""Sets a draft out as HOLODATA."""

from veridict.answers.holodata import Answer, Processing
from veridict.answers.output import prose, quotes, scores
from veridict.answers.verifying.ambiguity import ambiguity
from veridict.answers.verifying.contradictions import conflicts
from veridict.answers.verifying.dossier import Dossier
from veridict.answers.verifying.references import pointers
from veridict.answers.verifying.scope import scope_of


def assemble(dossier: Dossier) -> Answer:
    """With no checks yet in its `processing_metadata`."""
    question, claims = dossier.question, dossier.draft.claims
    found, doubt, unread = conflicts(dossier), ambiguity(dossier), prose.unread(dossier)
    followed = [pointer for e in dossier.support for pointer in pointers(e.source, e.span)]
    open_conflicts = [conflict.record.resolution for conflict in found if not conflict.is_settled]
    notes = (note for gathered in dossier.gathered for note in gathered.notes)
    warnings = [*dict.fromkeys((*open_conflicts, *notes)), *filter(None, [doubt.note])]
    if claims:
        score = scores.certainty_score(
            dossier, contradicted=bool(open_conflicts), ambiguous=doubt.detected
        )
    else:
        score = scores.absence_score(dossier, unread=bool(unread))
    certainty, completeness = scores.band(score), scores.completeness(dossier)
    said = [
        *prose.statements(dossier),
        *prose.limits(dossier),
        *warnings,
        *(() if claims else unread),
        prose.certainty_line(certainty, completeness),
    ]
    missing = [pointer.record.target for pointer in followed if pointer.is_missing]
    return Answer(
        answer=" ".join(said),
        short_answer=_short_answer(dossier),
        evidence=quotes.evidence(dossier, followed),
        completeness=completeness,
        certainty=certainty,
        certainty_score=score,
        status="not_found" if not claims else "complete" if completeness == 1 else "partial",
        reasoning=prose.reasoning(dossier, warnings),
        scope=scope_of(dossier),
        contradictions=tuple(conflict.record for conflict in found),
        inference_chain=prose.inference_chain(dossier),
        numerical_metadata=quotes.figures(dossier),
        cross_references=tuple(dict.fromkeys(pointer.record for pointer in followed)),
        ambiguity=doubt,
        suggestions=tuple(prose.suggestions(dossier, missing, doubt, bool(open_conflicts))),
        processing_metadata=Processing(
            mode=question.mode,
            question_type=question.kind,
            question_scope=question.reach,
            stages_executed=(),
            verification_score=0,
            refinement_iterations=0,
            checks=(),
        ),
        survey=dossier.draft.survey,
    )


def _short_answer(dossier: Dossier) -> str | None:
    """The value of each part that has one, in the order asked."""
    leading = {claim.part: claim for claim in reversed(dossier.draft.claims)}
    values = (leading[part].value for part in sorted(leading))
    return "; ".join(value.shown for value in values if value) or None
