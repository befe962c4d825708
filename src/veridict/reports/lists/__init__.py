"""The request list and the disclosure schedule, which go to the other side."""

from collections.abc import Container, Iterator

from veridict.deal.engagement import GivenFile
from veridict.reports.catalogue import CATALOGUE
from veridict.reports.lists.requests import for_ourselves, for_the_seller
from veridict.reports.lists.schedule import comparison_paper, schedule_paper
from veridict.reports.word.paper import as_word
from veridict.results.review import Review


def list_files(
    review: Review, template: GivenFile | None, names: Container[str] = CATALOGUE
) -> Iterator[tuple[str, bytes]]:
    if review.deal is None:
        return
    if "requests.xlsx" in names:
        yield "requests.xlsx", for_the_seller(review.deal.requests)
    if "requests-internal.xlsx" in names:
        yield "requests-internal.xlsx", for_ourselves(review.deal.requests, review.index)
    if schedule := review.deal.schedule:
        if "draft-schedule.docx" in names:
            # Not on the firm's template, whose header may carry a legend of privilege.
            yield "draft-schedule.docx", as_word(schedule_paper(schedule), None)
        if schedule.comparison and "schedule-check.docx" in names:
            paper = comparison_paper(schedule.comparison, schedule, review.families)
            yield "schedule-check.docx", as_word(paper, template)
