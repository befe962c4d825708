"""The files of a draft. Those that go out are scanned once more, as they will be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.drafting.orchestrating.commission import Commission
from veridict.drafting.orchestrating.reporting import report
from veridict.drafting.orchestrating.work import guard_of
from veridict.drafting.records.paper import Composed, Paper
from veridict.drafting.records.progress import Artifacts
from veridict.drafting.result import DraftResult
from veridict.reports.legal.note import review_note
from veridict.reports.legal.pdf import as_pdf
from veridict.reports.legal.word import as_word

DRAFT_NAME, NOTE_NAME = "draft", "review-note"
RESULT, NOTE = "result.json", f"{NOTE_NAME}.docx"
USUAL_FILES = (RESULT, NOTE, "draft.docx", "draft.pdf")
_NO_FONT = "No font here has every character of the PDF. The Word file is whole."


@dataclass(frozen=True, slots=True)
class Export:
    result: DraftResult
    made: Artifacts
    """With the verdict of the last scan."""
    papers: dict[str, Paper]
    """By the name of the file, less its suffix."""
    files: dict[str, bytes]
    warnings: tuple[str, ...]

    @property
    def blockers(self) -> tuple[str, ...]:
        return tuple(item.text for item in self.made.unresolved if item.blocking)

    @property
    def files_with_result(self) -> dict[str, bytes]:
        return self.files | {RESULT: self.result.model_dump_json(indent=1).encode() + b"\n"}


def export(plan_id: str, job: Commission, made: Artifacts, *, titled: bool = True) -> Export:
    """Unless they are `titled`, the names of files hold no word of the draft."""
    papers: dict[str, Paper] = {}
    files: dict[str, bytes] = {}
    lacks_fonts = False
    if made.assembly and not made.missing:
        papers = dict(_named(made.assembly.composed, titled))
        for name, paper in papers.items():
            pdf = as_pdf(paper)
            files |= {f"{name}.docx": as_word(paper), f"{name}.pdf": pdf.data}
            lacks_fonts |= pdf.lacks_fonts
        guard, workings = guard_of(job, made), made.assembly.composed.workings
        scans = (guard.scan(name, data, workings) for name, data in files.items())
        if breaches := tuple(breach for scan in scans for breach in scan):
            last = made.reports[-1].model_copy(update={"missing": breaches})
            made = made.model_copy(update={"reports": (*made.reports[:-1], last)})
            papers, files = {}, {}
    note = papers[NOTE_NAME] = review_note(job.brief, made)
    files[NOTE] = as_word(note)
    result = report(plan_id, job.brief, made, [*files, RESULT])
    return Export(result, made, papers, files, (_NO_FONT,) if lacks_fonts else ())


def _named(composed: Composed, titled: bool) -> Iterator[tuple[str, Paper]]:
    yield DRAFT_NAME, composed.paper
    for number, paper in enumerate(composed.companions, start=1):
        slug = "-".join(re.findall(r"[^\W_]+", paper.title.lower()))[:60].rstrip("-")
        yield f"separate-{number:02}-{slug}" if titled else f"separate-{number:02}", paper
