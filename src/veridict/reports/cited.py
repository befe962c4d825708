"""Every passage that the advice may cite, so that each can have an anchor in its text view."""

from collections import defaultdict
from collections.abc import Iterator

from veridict.results.cells import Evidence
from veridict.results.review import Review


def cited_by_path(review: Review) -> defaultdict[str, list[Evidence]]:
    cited: defaultdict[str, list[Evidence]] = defaultdict(list)
    for evidence in dict.fromkeys(_cited(review)):
        if evidence.start < evidence.end:
            cited[evidence.path].append(evidence)
    return cited


def _cited(review: Review) -> Iterator[Evidence]:
    for flag in review.deal.flags if review.deal else ():
        yield from flag.evidence
    yield from (question.evidence for question in review.queue.pressing if question.evidence)
    for family in review.families:
        position = (family.deal, *family.deal.steps) if family.deal else ()
        for holder in (*position, *family.lacks, *family.dates, family.term):
            yield from holder.evidence
