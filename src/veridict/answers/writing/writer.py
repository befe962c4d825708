"""The panel answers each part of a question, with the built-in reader as one more juror."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from veridict.answers.draft import Basis, Claim, Draft
from veridict.answers.evidence import Excerpt, Gathered
from veridict.answers.question import Question
from veridict.answers.writing import passages
from veridict.answers.writing.ballots import NOT_STATED, ballot_of, built_in_ballots, described
from veridict.answers.writing.reply import Grounding, Reply, short_answer_form
from veridict.llm.asking import Subject
from veridict.llm.contracts import load_contract
from veridict.panel.panel import Panel
from veridict.panel.sitting import Sitting
from veridict.voting.jury import decided
from veridict.voting.tally import Tally

Claims = tuple[Claim, ...]


@dataclass(frozen=True, slots=True)
class _Verdict:
    claims: Claims
    step: str | None = None
    """None if no model gave a vote."""
    gap: str | None = None


class Writer:
    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._contract = load_contract(__name__.rpartition(".")[0], "answer", Reply)

    def write(
        self,
        question: Question,
        gathered: Sequence[Gathered],
        built_in: Draft,
        faults: Sequence[str] = (),
    ) -> Draft | None:
        """None if no model voted, and for a survey or a calculation, which are left to code.

        The steps and gaps are code's words. The claims of a model are not yet verified.
        """
        if built_in.survey or any(claim.basis is Basis.CALCULATED for claim in built_in.claims):
            return None
        ours = [
            tuple(claim for claim in built_in.claims if claim.part == index)
            for index in range(len(question.asked))
        ]
        verdicts = [self._hear(i, gathered[i], claims, faults) for i, claims in enumerate(ours)]
        if not any(verdict.step for verdict in verdicts):
            return None
        filled = all(verdict.claims for verdict in verdicts) and not all(ours)
        return Draft(
            claims=tuple(claim for verdict in verdicts for claim in verdict.claims),
            steps=tuple(verdict.step for verdict in verdicts if verdict.step),
            gaps=(*(() if filled else built_in.gaps), *(v.gap for v in verdicts if v.gap)),
        )

    def _hear(self, index: int, found: Gathered, ours: Claims, faults: Sequence[str]) -> _Verdict:
        """Document by document, until the models find an answer in one."""
        verdict = _Verdict(ours)
        for place, shown in enumerate(passages.by_document(found, ours)):
            sitting = self._sitting(index, found, shown)
            opening = () if place else built_in_ballots(ours, found.part.wanted)
            [tally] = sitting.poll([index], lambda claims, _: ballot_of(claims), [Tally(opening)])
            if not sitting.replies:
                break
            leader = tally.standings()[0][0]
            count = _count(tally, (*sitting.replies, ours))
            if not decided(tally, self._panel.k):
                gap = f"The jury did not agree ({count}), so check the words quoted."
                return _Verdict(ours, "The jury's vote was undecided.", gap)
            if leader != NOT_STATED:
                drafts = self._redrafts(index, found, shown, faults) if faults else sitting.replies
                claims = next((draft for draft in drafts if ballot_of(draft) == leader), ours)
                return _Verdict(claims, f"The jury voted on the short answer ({count}).")
            # What the built-in reader found stays in sight: a missed clause is the worse error.
            doubt = "The language models did not read these words as an answer." if ours else None
            verdict = _Verdict(ours, "The language models found no answer in the passages.", doubt)
        return verdict

    def _redrafts(
        self, index: int, found: Gathered, shown: Sequence[Excerpt], faults: Sequence[str]
    ) -> Iterator[Claims]:
        """The vote stands. Only its wording is asked for again."""
        sitting = self._sitting(index, found, shown, faults)
        return filter(None, map(sitting.reply, sitting.places[: self._panel.k]))

    def _sitting(
        self, index: int, found: Gathered, shown: Sequence[Excerpt], faults: Sequence[str] = ()
    ) -> Sitting[Reply, Claims]:
        data = {
            "passages": passages.laid_out(shown),
            "question": found.part.text,
            "faults": "\n".join(faults),
        }
        form = short_answer_form(found.part.wanted)
        wordings = range(len(self._contract.wordings))
        prompts = [self._contract.render(w, data, short_answer=form) for w in wordings]
        subject = Subject(shown[0].source.entry.id, "answer", str(index))
        grounding = Grounding(index, found.part.wanted, shown)
        panel = self._panel.about(dict.fromkeys(each.source.document.text for each in shown))
        return Sitting(panel, subject, prompts, grounding.claims)


def _count(tally: Tally[str], answers: Sequence[Claims]) -> str:
    names = {ballot_of(claims): described(claims) for claims in answers}
    return "; ".join(f"{names[value]}: {votes:g}" for value, votes in tally.standings())
