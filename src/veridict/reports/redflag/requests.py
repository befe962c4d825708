"""What the data room still lacks, and the conclusions that wait on it."""

from collections.abc import Iterator

from veridict.deal.flags.figures import percentage
from veridict.reports.blocks import Block, Column, Content, note, paragraph, table
from veridict.reports.redflag.brief import Brief, Part, counterparty, left_out, references
from veridict.reports.redflag.texts import sentence
from veridict.results.families import Family

_SHOWN = 30
_TOP_CUSTOMERS = 20


def requests(brief: Brief) -> Iterator[Block]:
    yield Part.REQUESTS.heading()
    rows = list(_rows(brief))
    if not rows:
        yield paragraph("The documents reviewed point to nothing that the data room lacks.")
        return
    yield paragraph("Each conclusion listed is provisional until its request is met.", keep=True)
    columns = [Column("Subject", 3), Column("Needed", 4.7), Column("What depends on it", 3.15)]
    yield table(columns, rows[:_SHOWN])
    yield from left_out(len(rows), _SHOWN, "the request list")


def _rows(brief: Brief) -> Iterator[list[Content]]:
    customers = brief.deal.revenue.customers if brief.deal.revenue else ()
    for customer in customers[:_TOP_CUSTOMERS]:
        if not customer.families and customer.share > 0:
            share = percentage(customer.share)
            yield [customer.name, "The contract.", f"Whether {share} of revenue is at risk."]
    for family in brief.families.values():
        if family.lacks:
            needed = [
                line
                for lack in family.lacks
                for line in (
                    paragraph(sentence(lack.what)),
                    note(
                        brief.cite.words(lack.evidence[0])
                        if lack.evidence
                        else brief.cite.file(lack.path)
                    ),
                )
            ]
            subject = [paragraph(counterparty(family)), note(family.title)]
            yield [subject, needed, _dependent(brief, family)]
    for file in brief.digest.unread:
        yield [file.path, "A copy that can be read.", "Unknown until it is read."]


def _dependent(brief: Brief, family: Family) -> Content:
    links = references(brief.findings_on[family.id].values())
    return paragraph("Whether consent or notice is needed", "; " if links else None, *links, ".")
