"""The seven stages: analyse, gather, reason, draft, verify, refine, output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from veridict.answers.analysing.questions import analyse
from veridict.answers.chart import with_the_chart
from veridict.answers.collection import Collection
from veridict.answers.draft import Claim, Draft
from veridict.answers.evidence import Gathered
from veridict.answers.holodata import Answer, Check
from veridict.answers.output.assembly import assemble
from veridict.answers.question import Method, Question
from veridict.answers.reading.reasoning import reason
from veridict.answers.search.embedder import Embedder
from veridict.answers.search.gathering import Gatherer
from veridict.answers.strangers import without_strangers
from veridict.answers.survey.surveying import survey
from veridict.answers.verifying.checks import Fault, Rule, verify
from veridict.answers.verifying.dossier import Dossier

MOST_REFINEMENTS = 2

_STAGES = ("analyze", "gather", "reason", "draft", "verify", "refine", "output")


class Drafter(Protocol):
    """Such as `writing.writer.Writer`, whose libraries are slow to load."""

    def write(
        self,
        question: Question,
        gathered: Sequence[Gathered],
        built_in: Draft,
        faults: Sequence[str] = (),
    ) -> Draft | None: ...


@dataclass(frozen=True, slots=True)
class _Attempt:
    """A draft, set out and checked."""

    dossier: Dossier
    answer: Answer
    results: dict[Rule, list[Fault]]

    @classmethod
    def at(cls, dossier: Dossier) -> "_Attempt":
        answer = assemble(dossier)
        return cls(dossier, answer, verify(answer, dossier))

    @property
    def faults(self) -> list[Fault]:
        """Those of the mandatory checks."""
        return [f for rule, faults in self.results.items() if rule.is_mandatory for f in faults]

    @property
    def failed(self) -> list[Claim]:
        """A fault that is no one claim's is that of all."""
        blamed = [fault.claim for fault in self.faults]
        return [claim for claim in self.dossier.draft.claims if claim in blamed or None in blamed]


class Answerer:
    """Answers questions about one collection. It keeps what it has loaded, so keep it."""

    def __init__(
        self,
        collection: Collection,
        embedder: Embedder | None = None,
        writer: Drafter | None = None,
    ) -> None:
        self._collection = collection
        self._gatherer = Gatherer(collection, embedder)
        self._writer = writer

    def answer(self, text: str) -> Answer:
        built_in = self._built_in(analyse(text, self._collection.entries))
        attempt = _Attempt.at(self._written(built_in) or built_in)
        refinements = 0
        while attempt.faults and refinements < MOST_REFINEMENTS:
            if not (refined := self._refined(attempt, built_in)):
                refinements = max(refinements, 1)  # Withholding is a refinement too.
                break
            attempt, refinements = _Attempt.at(refined), refinements + 1
        if any(claim.by_model for claim in attempt.failed):
            attempt = _Attempt.at(_with_stand_ins(attempt, built_in.draft))
        while attempt.faults and (attempt.dossier.draft.claims or attempt.dossier.draft.survey):
            attempt = _Attempt.at(_withholding(attempt))
        return _output(attempt, refinements)

    def _built_in(self, question: Question, *, wider: bool = False) -> Dossier:
        if question.whole_room:
            draft = survey(question, self._collection, self._gatherer)
            return Dossier(self._collection, question, (), draft)
        searched = (self._gatherer.gather(part, wider) for part in question.parts)
        gathered = tuple(without_strangers(found, self._collection) for found in searched)
        if all(formula.method is Method.WORTH for formula in question.formulas):  # A look-up.
            gathered = tuple(with_the_chart(found, self._collection) for found in gathered)
        return Dossier(self._collection, question, gathered, reason(question, gathered))

    def _written(self, built_in: Dossier, faults: Sequence[str] = ()) -> Dossier | None:
        if self._writer is None or built_in.question.whole_room:
            return None
        draft = self._writer.write(built_in.question, built_in.gathered, built_in.draft, faults)
        return replace(built_in, draft=draft) if draft else None

    def _refined(self, attempt: _Attempt, built_in: Dossier) -> Dossier | None:
        """A model is told its faults. Code would only repeat itself, so it searches wider, once."""
        if told := [
            f"{f.claim.text} {f.reason}" for f in attempt.faults if f.claim and f.claim.by_model
        ]:
            return self._written(built_in, list(dict.fromkeys(told)))
        if built_in.question.whole_room or attempt.dossier is not built_in:
            return None
        wider = self._built_in(built_in.question, wider=True)
        return wider if wider.draft.claims else None


def _with_stand_ins(attempt: _Attempt, built_in: Draft) -> Dossier:
    """The built-in claims, for each part on which a model's claim failed."""
    failed = attempt.failed
    parts = {claim.part for claim in failed} & {claim.part for claim in built_in.claims}
    others = [claim for claim in attempt.dossier.draft.claims if claim.part not in parts]
    kept = [claim for claim in others if claim not in failed]
    claims = [*kept, *(claim for claim in built_in.claims if claim.part in parts)]
    claims.sort(key=lambda claim: claim.part)
    # The steps and gaps of the failed draft go with it, as they can repeat its short answer.
    is_built_in = tuple(claims) == built_in.claims
    return replace(
        attempt.dossier,
        draft=built_in if is_built_in else Draft(tuple(claims)),
        withheld=len(others) - len(kept),
        stood_in=bool(parts),
    )


def _withholding(attempt: _Attempt) -> Dossier:
    """Without the claims that failed, or the steps that led to them."""
    dossier, failed = attempt.dossier, attempt.failed
    kept = tuple(claim for claim in dossier.draft.claims if claim not in failed)
    is_sound = all(fault.claim for fault in attempt.faults)
    draft = Draft(kept, survey=dossier.draft.survey if is_sound else None)
    return replace(dossier, draft=draft, withheld=dossier.withheld + len(failed))


def _output(attempt: _Attempt, refinements: int) -> Answer:
    checks = tuple(
        Check(name=rule.name, passed=not faults, detail=rule.asks)
        for rule, faults in attempt.results.items()
    )
    processing = attempt.answer.processing_metadata.model_copy(
        update={
            "stages_executed": tuple(s for s in _STAGES if refinements or s != "refine"),
            "verification_score": round(sum(check.passed for check in checks) / len(checks), 3),
            "refinement_iterations": refinements,
            "checks": checks,
        }
    )
    return attempt.answer.model_copy(update={"processing_metadata": processing})
