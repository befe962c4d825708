"""Where a finding comes from, as a lawyer cites it."""

import re

from veridict.deal.flags.matching import Match
from veridict.results.cells import Evidence
from veridict.results.families import Change, Family

_NUMBERED = re.compile(r"\d|\(|[IVXLC]+\b|[A-Z]\b")
_VERBS = {Change.REPLACED: "as replaced by", Change.UNCERTAIN: "perhaps changed by"}


def source_of(found: Match, family: Family) -> str:
    """Such as "Master Agreement § 14.2, as replaced by Amendment No. 2"."""
    if not found.evidence:
        return family.title
    if any(reading.lacking for reading in found.readings):
        return f"see {_place(found.evidence[0], family)}"
    versions = family.history.get(found.provisions[0], ()) if found.provisions else ()
    if len(versions) > 1 and versions[0].evidence:
        last = versions[-1]
        verb = _VERBS.get(last.change, "as amended by")
        return f"{_place(versions[0].evidence[0], family)}, {verb} {_label(last.path, family)}"
    return _place(found.evidence[0], family)


def _place(evidence: Evidence, family: Family) -> str:
    label, section = _label(evidence.path, family), evidence.section
    if not section:
        return label
    return f"{label} §\xa0{section}" if _NUMBERED.match(section) else f"{label}, {section}"


def _label(path: str, family: Family) -> str:
    return next((m.label for m in family.members if m.path == path and m.label), family.title)
