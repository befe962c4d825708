"""Who signs a contract, and where."""

import re
from collections.abc import Iterator

from veridict.analysis.facts.names import is_company, lone_name_at
from veridict.analysis.facts.party_lists import DESCRIBED
from veridict.analysis.facts.passages import before, occurrences
from veridict.analysis.facts.roles import as_used, is_usual_role
from veridict.analysis.findings import Party
from veridict.documents.model import Span

_CUES = (
    *("by:", "by :", "/s/", "\\s\\", "signature", "signed", "in witness", "executed as"),
    *("for and on", "truly", "sincerely", "yours ", "agreed and", "accepted and"),
)
_SURELY_SIGNING = re.compile(
    r"""/[sS]/ | (?<![^\n\t:])\s?\\s\\ | truly\syours
    | (?=[A-Z])(?i:in\switness|executed\sas\sa\sdeed|sincerely|yours\s(?:faithfully|truly|sincerely)
        |(?:agreed|accepted)\sand\s(?:agreed|accepted))""",
    re.VERBOSE,
)
_PERHAPS_SIGNING = re.compile(
    r"(?=[A-Z])(?i:by\s?:|signatures?\s?[:\t_\n]|signed(?:\s(?:by|for|in|on)|\s?:)|for\sand\son\sbe)"
)
ATTACHMENT_HEADING = re.compile(
    r"^\W*(?:exhibit|schedule|annex(?:ure)?|appendix|attachment)\b(?!\s*(?:10|99)[.(])",
    re.IGNORECASE | re.MULTILINE,
)
"""Not "Exhibit 10.2", which numbers a securities filing rather than an attachment."""
_ABOVE, _BELOW, _LONGEST = 150, 500, 15_000
# A company named after "By:" signs for the party, as its general partner or manager.
_NAME_PLACE = re.compile(
    r"""(?i:for\sand\son\sbehalf\sof):?\s+(?:the\s)? | ,\sfor\s
    | (?:^|(?<=\t)|(?<=(?:LLC|Inc|INC|Ltd|LTD)\.\s)|(?<=LLC\s))
      (?!(?i:by|title|its|name|address|source|witness|cc)\b)
      (?:(?i:(?:signed|executed|accepted|agreed|for|and|by|to|on|behalf|of|as\sa\sdeed)
            \b:?[ ]?){1,12}
        |(?P<label>[A-Z][A-Za-z ]{2,20}):[ ])?""",
    re.MULTILINE | re.VERBOSE,
)
_SIGNS_FOR_ANOTHER = re.compile(r"(?i)[\s,]*(?:its|as)\s+(?:general|manag|sole|invest|attorney)")
_OWN_HAND = re.compile(r"(?:^|(?<=\t))/s/[ ]*", re.MULTILINE)
_OFFICE = re.compile(
    r"(?i)title|\bits\b|president|officer|director|manager|secretary|counsel|chair|partner|trustee"
    r"|\b(?:ceo|cfo|coo|vp)\b|witness|presence|notary"
)


def signature_block(text: str) -> Span | None:
    """The first run of signature lines. Later ones belong to forms attached as exhibits."""
    runs = list(_runs(text))
    sure = (run for run in runs if len(run) > 1 or _SURELY_SIGNING.match(text, run[0]))
    run = next(sure, runs[0] if runs else None)
    if run is None:
        return None
    end = min(len(text), run[-1] + _BELOW)
    attachment = ATTACHMENT_HEADING.search(text, run[0], end)
    return Span(run[0], attachment.start() if attachment else end)


def signatories(text: str) -> Iterator[Party]:
    """The companies that the signature block names, and people who sign for themselves."""
    block = signature_block(text)
    if block is None:
        return
    for place in _NAME_PLACE.finditer(text, max(0, block.start - _ABOVE), block.end):
        name = lone_name_at(text, place.end())
        if name is None or _SIGNS_FOR_ANOTHER.match(text, name.end):
            continue
        written = text[name.start : name.end]
        role = place["label"] if is_usual_role(place["label"] or "") else None
        if (
            role
            or "behalf" in place[0].lower()
            or is_company(written)
            or DESCRIBED.match(text, name.end)
        ):
            yield Party(written, as_used(text, role) if role else None, span=name)
    for mark in _OWN_HAND.finditer(text, block.start, block.end):
        name = lone_name_at(text, mark.end())
        if name and _signs_alone(text, name):
            yield Party(text[name.start : name.end], span=name)


def _runs(text: str) -> Iterator[list[int]]:
    run: list[int] = []
    for offset in occurrences(text, *_CUES):
        if not (_SURELY_SIGNING.match(text, offset) or _PERHAPS_SIGNING.match(text, offset)):
            continue
        if run and (offset - run[-1] > _BELOW + _ABOVE or offset - run[0] > _LONGEST):
            yield run
            run = []
        run.append(offset)
    if run:
        yield run


def _signs_alone(text: str, name: Span) -> bool:
    line_above = before(text, name.start, 120).split("\n")[-2:][0]
    lines_below = " ".join(text[name.end : name.end + 160].split("\n")[:3])
    if lines_below.startswith((", for ", " for ")):
        return False
    return not is_company(line_above) and not _OFFICE.search(f"{line_above} {lines_below}")
