"""An audit of a workspace: draw the sample, or take the verdicts on it."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from veridict.deal.audit.sample import Audit, Verdict, drawn, enlarged
from veridict.deal.audit.verdicts import read_verdicts
from veridict.errors import InputError
from veridict.jobs.delivery import kept_baseline, redeliver
from veridict.jobs.engagement import given_file
from veridict.jobs.workspace import Workspace, open_reviewed
from veridict.reports.checklist import render_checklist
from veridict.reports.writing import write_if_changed
from veridict.results.certificate import Certificate
from veridict.results.review import Review
from veridict.store import shapes


@dataclass(frozen=True, slots=True)
class Audited:
    certificate: Certificate | None
    checklist: Path | None = None
    """Of the cells that are still to be checked."""
    outdated: int = 0
    """Verdicts on answers that are not, or no longer, in the sample."""


def draw_sample(folder: Path, wanted: float | None, seed: int | None) -> Audited:
    if wanted is not None and not 0 < wanted < 1:
        raise InputError("The bound must lie between 0 and 1, such as 0.05 or 5%.")
    with open_reviewed(folder) as workspace:
        baseline = kept_baseline(workspace)
        audit = workspace.matter.memos.get(shapes.AUDIT) or Audit(seed=seed or 0)
        if seed not in (None, audit.seed):
            # Drawing again until the sample is kind would void the bounds.
            raise InputError(f"This room's sample has the seed {audit.seed}, and keeps it.")
        audit = enlarged(replace(audit, wanted=wanted or audit.wanted), baseline)
        workspace.matter.memos.put(shapes.AUDIT, audit)
        checklist = _write_checklist(workspace, baseline, audit)
        return Audited(redeliver(workspace).review.certificate, checklist)


def take_verdicts(folder: Path, path: Path, by: str) -> Audited:
    if not (by := " ".join(by.split())):
        raise InputError("Say who checked the sample, with --by.")
    file = given_file(path)
    with open_reviewed(folder) as workspace:
        baseline, audit = kept_baseline(workspace), workspace.matter.memos.get(shapes.AUDIT)
        if audit is None:
            raise InputError(
                f"No sample was drawn from {folder}. Run `veridict audit` on it first."
            )
        given, outdated = read_verdicts(file, {entry.check for entry in drawn(baseline, audit)})
        now, earlier = datetime.now(UTC), audit.standing_verdicts()
        new = (
            Verdict(check, right, by, now)
            for check, right in given.items()
            if check not in earlier or earlier[check].right is not right
        )
        workspace.matter.memos.put(shapes.AUDIT, replace(audit, verdicts=(*audit.verdicts, *new)))
        return Audited(redeliver(workspace).review.certificate, outdated=outdated)


def _write_checklist(workspace: Workspace, baseline: Review, audit: Audit) -> Path | None:
    """Never over an earlier one that differs, which may hold verdicts not yet taken in."""
    checked = audit.standing_verdicts()
    entries = [entry for entry in drawn(baseline, audit) if entry.check not in checked]
    if not entries:
        return None
    data = render_checklist(baseline, entries)
    paths = (workspace.folder / f"audit {number}.xlsx" for number in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    workspace.publisher.set_apart([path.name])
    write_if_changed(path, data)
    return path
