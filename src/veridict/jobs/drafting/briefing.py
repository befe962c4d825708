"""From a matter's fields to a brief, under the packs in use."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from veridict.drafting.intake.briefing import brief_of
from veridict.drafting.intake.matter import MatterFile
from veridict.drafting.intake.routing import UnclearRequest
from veridict.drafting.packs.loading import Packs, load_packs
from veridict.drafting.prose.votes import voted_type
from veridict.drafting.records.brief import Brief
from veridict.drafting.writing.wordings import check_wordings
from veridict.jobs.inputs import StrPath
from veridict.jobs.settings import Settings
from veridict.jobs.writers import Warn, open_panel
from veridict.llm.ledger import Ledger


def checked_packs(folders: Iterable[StrPath]) -> Packs:
    packs = load_packs([Path(folder).expanduser() for folder in folders])
    check_wordings(packs)
    return packs


def briefed(
    matter: MatterFile, packs: Packs, settings: Settings, ledger: Ledger | None, warn: Warn
) -> Brief:
    """Where code cannot tell which document is wanted, any language models vote on it."""
    try:
        return brief_of(matter, packs.claim_words, date.today())
    except UnclearRequest:
        with open_panel(settings, ledger, warn) as panel:
            if not (kind := panel and voted_type(panel, matter.summary)):
                raise
    warn(f"The language models took the summary to ask for a {kind.replace('_', ' ')}.")
    chosen = matter.model_copy(update={"document_type": kind})
    return brief_of(chosen, packs.claim_words, date.today())
