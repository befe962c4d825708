"""A draft's steps, for a worker. Each saves its work, so any other can take the next."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from veridict.drafting.bundle import request_source
from veridict.drafting.orchestrating.commission import Commission
from veridict.drafting.orchestrating.phases import advance
from veridict.drafting.records.paper import Paper
from veridict.drafting.records.progress import Artifacts, Phase
from veridict.jobs.drafting.checkpoints import is_due
from veridict.jobs.drafting.exporting import export
from veridict.jobs.drafting.sources import flagged
from veridict.jobs.writers import open_panel
from veridict.masking.items import Kind
from veridict.masking.redaction import Redactor
from veridict.panel.panel import Panel
from veridict.service.context import Service
from veridict.service.drafts import kept
from veridict.service.drafts.kept import REQUEST_PATH, Docket, Order
from veridict.service.drafts.library import desk_for, packs_of
from veridict.service.drafts.sources import open_sources
from veridict.service.masking import model_settings
from veridict.store.firm.jobs import Job
from veridict.store.matter import Matter


def run_phase(service: Service, matter: Matter, job: Job, phase: Phase | str) -> None:
    """Does nothing for a phase that is saved, after a gate has failed, or for a deleted draft."""
    with _docket(matter, job) as docket:
        order, made = docket.get(kept.ORDER), docket.get(kept.ARTIFACTS) or Artifacts()
        if order and is_due(Phase(phase), made):
            notices: list[str] = []
            with open_panel(model_settings(service), matter.ledger, notices.append) as panel:
                commission = _commission(service, matter, order, panel)
                made = advance(Phase(phase), commission, made)
            docket.put(kept.ARTIFACTS, made)
            _report(docket, made, [*commission.desk.lapses, *notices])


def finish_draft(service: Service, matter: Matter, job: Job) -> None:
    with _docket(matter, job) as docket:
        order, made = docket.get(kept.ORDER), docket.get(kept.ARTIFACTS)
        if not (order and made):
            return
        commission = _commission(service, matter, order, None)
        exported = export(str(UUID(job.id)), commission, made, titled=False)
        for name, data in exported.files.items():
            docket.put(kept.file_part(name), kept.File(data=data))
        docket.put(kept.MASKED_PAPERS, _masked(exported.papers, commission))
        finished = kept.Finished(
            result=exported.result, papers=exported.papers, unresolved=exported.made.unresolved
        )
        docket.put(kept.FINISHED, finished)
        _report(docket, exported.made, exported.warnings, tuple(exported.files))


@contextmanager
def _docket(matter: Matter, job: Job) -> Iterator[Docket]:
    """What a step saves after its draft was deleted is deleted too."""
    docket = Docket(matter, job.id)
    try:
        yield docket
    finally:
        if docket.get(kept.ORDER) is None:
            docket.delete()


def _commission(service: Service, matter: Matter, order: Order, panel: Panel | None) -> Commission:
    sources, unread = open_sources(matter, order.documents)
    contracts = order.room.paths if order.room else ()
    papers = [source for source in sources if source.path not in contracts]
    return Commission(
        order.brief,
        order.confidences,
        [*sources, request_source(REQUEST_PATH, order.confidences.request)],
        packs_of(service),
        desk_for(service, matter),
        (*order.unread, *unread, *flagged(papers)),
        order.room,
        panel,
    )


def _report(
    docket: Docket, made: Artifacts, notices: Sequence[str], files: tuple[str, ...] = ()
) -> None:
    before = docket.get(kept.HEADWAY) or kept.Headway()
    headway = kept.Headway(
        done=tuple(report.phase for report in made.reports),
        missing=made.missing,
        notices=tuple(dict.fromkeys([*before.notices, *notices])),
        files=files,
    )
    docket.put(kept.HEADWAY, headway)


def _masked(papers: dict[str, Paper], commission: Commission) -> dict[str, Paper]:
    """Made whatever the settings say now, while the sources are at hand to mark the names."""
    redactor = Redactor()
    if counsel := commission.brief.counsel.name:
        redactor.know(Kind.PERSON, counsel.partition(",")[0])
    for source in commission.sources:
        redactor.learn(source.path, source.document.text)
    for name, paper in papers.items():
        redactor.learn(name, paper.full_text)
    return {name: redactor.record(paper) for name, paper in papers.items()}
