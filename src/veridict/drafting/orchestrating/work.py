"""What the leading agent does in each phase."""

from typing import TypeVar

from veridict.drafting.bundle import Bundle
from veridict.drafting.checking.allowing import bundle_for
from veridict.drafting.checking.guard import Guard
from veridict.drafting.doctrine.applying import apply_law
from veridict.drafting.doctrine.framing import frame_issues
from veridict.drafting.doctrine.research import research_issues
from veridict.drafting.facts.analyst import analyse_sources
from veridict.drafting.orchestrating.commission import Commission
from veridict.drafting.prose.rewording import Rewriter
from veridict.drafting.prose.votes import with_voted_proof
from veridict.drafting.records.brief import DocumentType
from veridict.drafting.records.facts import Damages
from veridict.drafting.records.progress import Artifacts, Assembly
from veridict.drafting.strategy.advising import advise
from veridict.drafting.writing.composing import compose
from veridict.panel.panel import Panel

T = TypeVar("T")


def find_facts(job: Commission, made: Artifacts) -> Artifacts:
    reviewed = job.room.paths if job.room else ()
    case = analyse_sources(job.brief, job.sources, job.confidences, reviewed)
    kind = job.brief.document_type
    if kind.is_from_room and kind is not DocumentType.BREACH_NOTICE:
        # A letter about the deal or a renewal claims nothing.
        case = case.model_copy(update={"damages": Damages(), "unresolved": ()})
    case = case.model_copy(update={"unresolved": (*job.unread, *case.unresolved)})
    return made.model_copy(update={"case": case})


def frame(job: Commission, made: Artifacts) -> Artifacts:
    framing = frame_issues(job.brief, given(made.case), job.packs)
    return made.model_copy(update={"framing": framing})


def research(job: Commission, made: Artifacts) -> Artifacts:
    found = research_issues(job.brief, given(made.case), given(made.framing), job.packs, job.desk)
    return made.model_copy(update={"research": found})


def apply(job: Commission, made: Artifacts) -> Artifacts:
    case, framing, found = given(made.case), given(made.framing), given(made.research)
    analysis = apply_law(job.brief, case, framing, found, job.packs)
    made = made.model_copy(update={"analysis": analysis})
    if job.jury is None:
        return made
    writer = _rewriter(job.jury, everything(job, made), guard_of(job, made), "our own analysis")
    analysis = with_voted_proof(job.jury, writer.analysis(analysis), case)
    return made.model_copy(update={"analysis": analysis})


def plan(job: Commission, made: Artifacts) -> Artifacts:
    bundle = everything(job, made)
    strategy = advise(bundle, job.packs)
    if job.jury:
        writer = _rewriter(job.jury, bundle, guard_of(job, made), "a summary for the client")
        strategy = writer.strategy(strategy)
    return made.model_copy(update={"strategy": strategy})


def assemble(job: Commission, made: Artifacts) -> Artifacts:
    guard, allowed = guard_of(job, made), bundle_for(everything(job, made))
    composed = guard.mended(compose(allowed, job.packs))
    tools = ("packs", "checks", *(job.jury.seated if job.jury else ()))
    if job.jury:
        kind = job.brief.document_type
        writer = _rewriter(job.jury, allowed, guard, f"a {kind.replace('_', ' ')}", kind.is_outward)
        composed = writer.composed(composed)
    assembly = Assembly(composed=composed, checked=guard.check(composed), tools=tools)
    return made.model_copy(update={"assembly": assembly})


def _rewriter(
    panel: Panel, bundle: Bundle, guard: Guard, kind: str, outward: bool = False
) -> Rewriter:
    return Rewriter(panel, bundle, kind, lambda text: guard.breaches_in(text, outward=outward))


def everything(job: Commission, made: Artifacts) -> Bundle:
    """Before the allow-list."""
    return Bundle(
        brief=job.brief,
        case=given(made.case),
        research=given(made.research),
        analysis=given(made.analysis),
        room=job.room,
        strategy=made.strategy,
        confidences=job.confidences,
    )


def guard_of(job: Commission, made: Artifacts) -> Guard:
    return Guard(everything(job, made), job.sources, job.packs, job.desk)


def given(artifact: T | None) -> T:
    assert artifact is not None, "an entry gate has seen to it"
    return artifact
