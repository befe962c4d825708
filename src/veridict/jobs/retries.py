"""Reading a file so that a page which hangs or crashes the parser costs only that page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from veridict.jobs.messages import Beat
from veridict.jobs.pool import Pool
from veridict.jobs.process import R, TaskCrashed, TaskFailed, TaskHung
from veridict.jobs.tasks import Source

MAX_SKIPPED_PAGES = 3


def run_skipping_bad_pages(
    pool: Pool, task: Callable[[Source, Beat], R], source: Source
) -> tuple[R, frozenset[int]]:
    """The result, and the pages that were left out to get it. Raises the last failure."""
    while True:
        skipped = source.skip_pages
        try:
            return pool.run(partial(task, source)), skipped
        except (TaskCrashed, TaskHung) as failure:
            page = failure.page
            if page is None or page in skipped or len(skipped) == MAX_SKIPPED_PAGES:
                raise
            source = replace(source, skip_pages=skipped | {page})


def describe_failure(doing: str, failure: TaskFailed) -> str:
    where = f"page {failure.page}" if failure.page else "the file"
    return f"{doing} {where} {failure}."
