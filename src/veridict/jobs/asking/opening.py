"""Opens a stored document, whether or not the review took it for a contract."""

from dataclasses import replace

from veridict.analysis.findings import Contract, Facts
from veridict.documents.model import Flag
from veridict.store.matter import Matter


def open_stored(
    matter: Matter, id: str, flags: tuple[Flag, ...], facts: Facts | None, *, spreadsheet: bool
) -> Contract:
    """A review keeps no text of a spreadsheet, and no outline or facts of what it set aside."""
    if spreadsheet:
        from veridict.jobs.asking.spreadsheets import read_spreadsheet

        document = read_spreadsheet(matter.original(id))
    else:
        document = replace(matter.document(id), flags=flags)
    if facts:
        return Contract(document, matter.outline(id), facts)
    from veridict.analysis.facts import read_facts
    from veridict.clauses.outline import build_outline

    outline = build_outline(document)
    return Contract(document, outline, read_facts(document, outline))
