"""What the review is doing, in a line."""

from dataclasses import dataclass

from veridict.reports.wording import counted
from veridict.service.access.permits import Permit
from veridict.service.board.deal import has_profile
from veridict.service.uploads.stages import Headway, headway_of
from veridict.service.work.progress import JobProgress, Phase
from veridict.store.firm.jobs import JobStatus


@dataclass(frozen=True, slots=True)
class ReviewStatus:
    headway: Headway
    has_deal: bool

    @property
    def doing(self) -> str:
        progress = self.headway.progress
        if progress is None or progress.phase == JobStatus.QUEUED:
            return "Waiting for its turn"
        if progress.phase == Phase.REPORTING:
            return "Joining amendments to their agreements, and drawing conclusions"
        if not progress.documents_total:
            return "Unpacking and listing the files"
        return (
            f"{progress.documents_done:,} of {counted(progress.documents_total, 'document')} read"
        )

    @property
    def time_left(self) -> str:
        progress = self.headway.progress
        return time_left(progress) if progress else ""


def status_of(permit: Permit) -> ReviewStatus:
    return ReviewStatus(headway_of(permit), has_profile(permit))


def time_left(progress: JobProgress) -> str:
    """Nothing until a document has been timed, and never more exact than an estimate can be."""
    if not progress.documents_done or progress.phase == Phase.REPORTING:
        return ""
    minutes = round(progress.seconds_left / 60)
    if progress.seconds_left < 60:
        return "under a minute left"
    if minutes < 90:
        return f"about {counted(minutes, 'minute')} left"
    return f"about {round(minutes / 30) / 2:g} hours left"
