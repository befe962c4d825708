"""Puts the sheets of chart.xlsx together."""

from datetime import datetime
from io import BytesIO

from xlsxwriter import Workbook

from veridict.reports.chart import evidence
from veridict.reports.chart.contracts import add_contract, start_chart
from veridict.reports.chart.key import write_key
from veridict.reports.chart.lists import write_files, write_queue
from veridict.reports.chart.looks import DEFAULT_FONT, Looks
from veridict.reports.chart.sheet import Sheet
from veridict.reports.digest import Digest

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
        looks = Looks(workbook)
        chart, queue, quotes, files, key = (
            Sheet(workbook, looks, name)
            for name in ("Chart", "Review queue", "Evidence", "Files", "Key")
        )
        start_chart(chart, digest)
        quotes.start(evidence.COLUMNS)
        for row, file in digest.contracts():
            add_contract(chart, row, file, evidence.add_evidence(quotes, row))
        write_queue(queue, digest)
        write_files(files, digest)
        write_key(key, digest, sum(sheet.links_dropped for sheet in (chart, queue, quotes)))
        for sheet in (chart, queue, quotes, files):
            sheet.add_filters()
        for sheet in (queue, quotes, files, key):
            sheet.print_one_page_wide()
    return output.getvalue()
