"""From a matter file to a folder with the draft, its review note and `result.json`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

from veridict.drafting.bundle import request_source
from veridict.drafting.intake.briefing import confidences_of
from veridict.drafting.intake.matter import MatterFile, read_matter
from veridict.drafting.intake.parties import PartyMissing
from veridict.drafting.orchestrating.commission import Commission
from veridict.drafting.records.brief import Brief
from veridict.drafting.records.progress import Phase
from veridict.drafting.room.merging import with_counterparty
from veridict.errors import InputError
from veridict.jobs import fingerprints
from veridict.jobs.drafting.authorities import open_desk
from veridict.jobs.drafting.briefing import briefed, checked_packs
from veridict.jobs.drafting.checkpoints import Checkpoints
from veridict.jobs.drafting.exporting import Export, export
from veridict.jobs.drafting.folder import open_draft_folder, publish
from veridict.jobs.drafting.room import read_room
from veridict.jobs.drafting.sources import beside, read_sources
from veridict.jobs.inputs import StrPath
from veridict.jobs.settings import Settings
from veridict.jobs.workflows import run_phases
from veridict.jobs.writers import Warn, open_panel

_NO_SETTINGS = Settings()


def run_draft(
    matter_file: StrPath,
    out: StrPath,
    warn: Warn,
    *,
    authorities: Iterable[StrPath] = (),
    packs: Iterable[StrPath] = (),
    settings: Settings = _NO_SETTINGS,
    workers: int | None = None,
    on_start: Callable[[Phase], None] = lambda _: None,
) -> Export:
    """A failed gate is no error: the result is `blocked`, and says what is missing."""
    path, folder = Path(matter_file).expanduser(), Path(out).expanduser()
    matter = read_matter(path)
    loaded = checked_packs(packs)
    with _naming(path):
        brief = briefed(matter, loaded, settings, None, warn)
        _check_workspace(matter, brief)
    roots = [beside(path, name) for name in matter.documents]
    sources, unread = read_sources(roots, [path], workers)
    room = None
    if matter.workspace:
        reviewed = beside(path, matter.workspace)
        with _naming(path):
            room, contracts = read_room(reviewed, matter.contracts, brief, matter.summary)
        brief = with_counterparty(brief, room)
        sources += contracts
    sources.append(request_source(path.name, matter.summary))
    with (
        open_desk([Path(each).expanduser() for each in authorities], warn) as desk,
        open_draft_folder(folder) as workspace,
        open_panel(settings, workspace.matter.ledger, warn) as panel,
    ):
        confidences = confidences_of(matter)
        job = Commission(brief, confidences, sources, loaded, desk, tuple(unread), room, panel)
        steps = Checkpoints(workspace.matter, _plan_id(job, settings), job, on_start)
        run_phases(steps.plan_id, Phase, steps.run, workspace.jobs_database)
        made = export(steps.plan_id, job, steps.made())
        for name in publish(workspace, steps.plan_id, made.files_with_result):
            warn(f"The file that you had edited is kept as {name}.")
        steps.clear()
    for warning in made.warnings:
        warn(warning)
    return made


def _check_workspace(matter: MatterFile, brief: Brief) -> None:
    if brief.document_type.is_from_room and not matter.workspace:
        raise InputError("This letter is merged from a review. Add workspace, its --out folder.")


def _plan_id(job: Commission, settings: Settings) -> str:
    sources = [(source.id, source.path) for source in job.sources]
    given = (job.brief, job.confidences, sources, job.unread, job.room, settings)
    digest = fingerprints.digest(
        [fingerprints.drafter(), job.packs.digest, job.desk.digest, *given]
    )
    return str(UUID(digest[:32], version=5))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except PartyMissing as error:
        raise InputError(f"{path}: {error} In TOML, each is a [[parties]] table.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
