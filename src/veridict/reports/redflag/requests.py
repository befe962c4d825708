"""What the data room still lacks, and the conclusions that wait on it."""

from collections.abc import Iterator

from veridict.reports.blocks import Block, Column, Content, note, paragraph, strong, table
from veridict.reports.redflag.brief import Brief, Part, left_out, references
from veridict.reports.redflag.texts import agreeing
from veridict.results.lists import Request

_SHOWN = 30


def requests(brief: Brief) -> Iterator[Block]:
    yield Part.REQUESTS.heading()
    asked = sorted(brief.deal.requests, key=lambda request: (not request.urgent, request.number))
    if not asked:
        yield paragraph("No request to the seller is outstanding.")
        return
    yield paragraph(
        f"{agreeing(len(asked), 'request is', 'requests are')} outstanding, numbered as in the "
        "request list. What depends on a request is provisional until it is met.",
        keep=True,
    )
    columns = [Column("No.", 1.3), Column("Request", 5.35), Column("What depends on it", 4.2)]
    yield table(columns, (_row(brief, request) for request in asked[:_SHOWN]))
    yield from left_out(len(asked), _SHOWN, "the request list")


def _row(brief: Brief, request: Request) -> list[Content]:
    number = [paragraph(strong(str(request.number))), *[note("Urgent")] * request.urgent]
    said = [paragraph(request.text)]
    if request.reference:
        said.append(note(brief.cite.file(request.reference)))
    waiting = [paragraph(request.reason)]
    if request.family and (links := references(brief.findings_on[request.family].values())):
        waiting.append(note("Findings on this contract: ", *links))
    return [number, said, waiting]
