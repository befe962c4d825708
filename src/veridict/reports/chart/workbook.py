"""Puts the sheets of chart.xlsx together."""

from datetime import datetime
from functools import partial
from io import BytesIO

from xlsxwriter import Workbook

from veridict.reports.chart import evidence
from veridict.reports.chart.contracts import add_contract, start_chart
from veridict.reports.chart.key import write_key
from veridict.reports.chart.lists import write_files, write_queue
from veridict.reports.chart.looks import DEFAULT_FONT, Looks
from veridict.reports.chart.overviews import write_departures, write_risks, write_sent
from veridict.reports.chart.sheet import Sheet
from veridict.reports.digest import Digest
from veridict.reports.forms import form_groups

# A workbook must carry a date. With the zip format's own zero, one review gives the same bytes.
_UNDATED = datetime(1980, 1, 1)

_OPTIONS = {
    "default_format_properties": DEFAULT_FONT,
    # So that no contract text passes through the system's temporary folder.
    "in_memory": True,
    "strings_to_formulas": False,
    "strings_to_urls": False,
}


def render_chart(digest: Digest) -> bytes:
    output = BytesIO()
    with Workbook(output, _OPTIONS) as workbook:
        workbook.set_properties({"title": "Contract chart", "created": _UNDATED})
        sheet_named = partial(Sheet, workbook, Looks(workbook))
        chart, queue, quotes = map(sheet_named, ("Chart", "Review queue", "Evidence"))
        start_chart(chart, digest)
        quotes.start(evidence.COLUMNS)
        for row, file in digest.contracts():
            add_contract(chart, row, file, evidence.add_evidence(quotes, row))
        write_queue(queue, digest)
        write_risks(risks := sheet_named("Risk"), digest)
        lists = [queue, quotes, risks]
        if forms := form_groups(digest):
            lists.append(sheet_named("Departures"))
            write_departures(lists[-1], forms)
        write_files(files := sheet_named("Files"), digest)
        if digest.review.sent:
            write_sent(sheet_named("Sent"), digest.review)
        key = sheet_named("Key")
        write_key(key, digest, sum(sheet.links_dropped for sheet in (chart, *lists)))
        for sheet in (chart, *lists, files):
            sheet.add_filters()
        for sheet in (*lists, files, key):
            sheet.print_one_page_wide()
    return output.getvalue()
