"""The title of a contract: its heading, or else what its preamble calls it."""

import re

from veridict.analysis.facts.preamble import Preamble
from veridict.documents.model import Document

INSTRUMENT = re.compile(
    r"""\b(?:agreements?|contract|amendment|addendum|(?:sub)?lease|licen[cs]e|deed|indenture|guarant(?:y|ee)
    |(?:order|subscription)\sform|(?:purchase|work|change|service|sales|task)\sorder|statement\sof\swork
    |call-?off\sorder|order\sschedule|(?:variation|modification)(?=$|\sno\b|\s\d)|waiver
    |terms\s(?:and|&|of)\s\w+|terms$|term\ssheet|memorandum\sof\s(?:understanding|agreement)|assignment
    |letter\sof\s(?:intent|engagement)|(?:side|offer|engagement|commitment)\sletter|promissory\snote
    |notice\sof|(?:termination|renewal|default)\snotice|release|novation|joinder|estoppel|bill\sof\ssale
    |warrant|rider|m?nda|msa|dpa|sow|eula)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING_BLOCKS = 30
_RIVALS = 3
_LONGEST = 160
_FILING_LABEL = re.compile(
    r"^(?:(?:exhibits?|ex-)\s*[\d(][\w.()-]*|execution\s(?:copy|version)|confidential(?=\s)|re:|subject:|\d+(?=\s)|[\s:–—-])+",
    re.IGNORECASE,
)
_AFTER_TITLE = re.compile(
    r"[\s,]+(?:by\s+and\s+|(?:dated|between|among)\b|this\s).*|[\s_=:-]+$", re.IGNORECASE
)
_PROSE = re.compile(
    r"\b(?:is|are|shall|has|have|been|was|will|omitted|means|this|hereby|(?-i:you|we))\b|\.{4}",
    re.I,
)
_NO_TITLE = re.compile(
    r"""(?:contract|agreement|(?<!change\s)(?<!off\s)(?<!work\s)(?<!task\s)order)\s(?:no\b|number|\#)
    | (?:contract|agreement|order)\s(?:id|ref|date)
    | ^\W*[\dIVX]+\. | entire | \w\w\.$ | how\sto""",
    re.IGNORECASE | re.VERBOSE,
)
_CLUTTER = re.compile(r"[>|/:(]|\s[-–—]\s|\b(?:19|20)\d\d\b|(?i:confidential\b|draft|copy)")
_SELF_NAMED = re.compile(
    r"""\b(?:This|THIS)\s+((?:(?:[A-Z0-9][\w'’/.#-]*|and|of|to|for|the|&),?\s+){0,16}?
    (?:[A-Z][\w'’/-]*|\d+))\s*(?=,?\s*(?:\(|(?i:is|dated|made|entered|effective|by|between)\b))""",
    re.VERBOSE,
)
_CONTINUES = re.compile(r"(?i)(?:\b(?:to|and|of|for|the|restated)|[,&])$")
_CONTINUED = re.compile(r"(?i)(?:to|and|of|for)\b|agreement$")


def find_title(document: Document, preamble: Preamble | None) -> str | None:
    start = preamble.span.start if preamble else 0
    named = _SELF_NAMED.search(document.text, start, start + 600)
    called = " ".join(named[1].split()) if named and INSTRUMENT.search(named[1]) else ""
    headings = _headings(document, preamble.span.end if preamble else len(document.text))
    heading = max(headings, key=lambda line: _merit(line, called), default="")
    fuller = len(called) > len(heading) and heading.lower() in called.lower()
    return (called if fuller else heading) or None


def _headings(document: Document, limit: int) -> list[str]:
    """The first lines that could be the title."""
    lines = [
        _FILING_LABEL.sub("", document.cut(block.span)[: 2 * _LONGEST].split("\t")[0])
        for block in document.blocks[:_HEADING_BLOCKS]
        if block.span.start < limit
    ]
    titles = [(index, _AFTER_TITLE.sub("", line)) for index, line in enumerate(lines)]
    return [
        " ".join(_joined(lines, index, title).split())
        for index, title in titles
        if INSTRUMENT.search(title) and _is_heading(title) and not _NO_TITLE.search(title)
    ][:_RIVALS]


def _merit(heading: str, called: str) -> int:
    """A running header or a file name may stand above the title, but agrees less with the text."""
    agrees = " " in called and heading.lower() == called.lower()
    return 2 * agrees + (_CLUTTER.search(heading) is None)


def _joined(lines: list[str], index: int, title: str) -> str:
    """A title with the lines above and below that it runs over."""
    above = lines[index - 1] if index else ""
    if _is_heading(above) and (_CONTINUES.search(above) or _CONTINUED.match(title)):
        title = f"{above} {title}"
    for line in lines[index + 1 : index + 4]:
        line = _AFTER_TITLE.sub("", line)
        runs_on = _CONTINUES.search(title) or re.match(r"(?i)to\b", line)
        if not (runs_on and _is_heading(line)):
            break
        title = f"{title} {line}"
    return title


def _is_heading(line: str) -> bool:
    if not 0 < len(line) <= _LONGEST or _PROSE.search(line):
        return False
    words = [word for word in line.split() if len(word) > 3]
    return 2 * sum(not word[0].islower() for word in words) >= len(words) or (
        len(words) < 5 and line[0].isupper() and INSTRUMENT.fullmatch(line.split()[-1]) is not None
    )
