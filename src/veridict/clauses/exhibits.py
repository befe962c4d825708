"""Finds where exhibits and schedules begin. Each has numbering of its own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from veridict.clauses.cues import TESTIMONIUM
from veridict.clauses.labels import Path, follows
from veridict.clauses.openings import Opening, is_prose
from veridict.clauses.titles import Title, is_title_case, read_title

EXHIBIT_WORDS = "Exhibit|Schedule|Annexure|Annex|Appendix|Attachment|Addendum|Rider"
EXHIBIT_ID = r"(?:\d{1,2}(?:\.\d{1,2})*[A-Z]?|[IVX]{1,5}|[A-Z]{1,2})(?:[-.]\d{1,2})?(?:\([a-z]+\))*"
EXHIBIT_LABEL = re.compile(
    rf"""(?P<word>{EXHIBIT_WORDS}|{EXHIBIT_WORDS.upper()})
    (?: \s+(?:No\.\ ?|\#)?[“"]?(?P<id>{EXHIBIT_ID})[”"]?(?![\w,]) | \s*$ ) [\s.:\-–—]*""",
    re.VERBOSE,
)
_FILING_NUMBER = re.compile(r"(?:10|99)(?:[.(].*)?")
_TOP_OF_FILE = 1500
_FRONT_SHARE = 0.08


@dataclass(frozen=True, slots=True)
class Exhibit:
    position: int
    """Among the openings."""
    number: str
    title: Title | None
    label_end: int


def find_exhibits(text: str, openings: Sequence[Opening]) -> list[Exhibit]:
    headings = _headings(text, openings)
    if not headings:
        return []
    found: list[Exhibit] = []
    upcoming = _upcoming_paths(openings)
    has_begun = is_signed = False
    last_path: Path = ()
    for position, opening in enumerate(openings):
        exhibit = headings.get(position)
        if exhibit is None:
            has_begun = has_begun or _is_agreement_text(text, opening)
            is_signed = is_signed or _is_testimonium(text, opening)
            if path := _section_path(opening):
                last_path, is_signed = path, False
            continue
        # A caption, or a list of exhibits, in the middle of numbering that then goes on.
        interrupts = bool(last_path) and follows(last_path, upcoming[position]) and not is_signed
        is_running_head = bool(found) and found[-1].number == exhibit.number
        if has_begun and not interrupts and not is_running_head:
            found.append(exhibit)
            last_path = ()
    return found


def _headings(text: str, openings: Sequence[Opening]) -> dict[int, Exhibit]:
    """Leaves out mere mentions: a list on the cover, or of the exhibits attached further on."""
    read = (_read_heading(text, opening, position) for position, opening in enumerate(openings))
    headings = {heading.position: heading for heading in read if heading}
    if not headings:
        return {}
    last = {heading.number: position for position, heading in headings.items()}
    signed = next((n for n, opening in enumerate(openings) if _is_testimonium(text, opening)), 0)

    def is_mention(position: int, number: str) -> bool:
        is_early = openings[position].start < len(text) * _FRONT_SHARE
        is_listed = any(position + step in headings for step in (-2, -1, 1, 2))
        return position < signed < last[number] or (
            is_listed and (is_early or position < last[number])
        )

    return {n: heading for n, heading in headings.items() if not is_mention(n, heading.number)}


def _is_testimonium(text: str, opening: Opening) -> bool:
    return TESTIMONIUM.match(text, opening.start, opening.end) is not None


def _read_heading(text: str, opening: Opening, position: int) -> Exhibit | None:
    label = EXHIBIT_LABEL.match(text, opening.start, opening.end)
    if label is None or opening.wrapped:
        return None
    # EDGAR stamps "Exhibit 10.1" on the agreement itself.
    is_filing_label = label["word"].title() == "Exhibit" and (label["id"] or "A")[0].isdigit()
    if is_filing_label and (opening.start < _TOP_OF_FILE or _FILING_NUMBER.fullmatch(label["id"])):
        return None
    rest = text[label.end() : opening.end]
    title = read_title(text, label.end(), opening.end)
    is_shouted = label["word"].isupper() and not rest[:1].islower()
    if rest and not (title or is_shouted or is_title_case(rest)):
        return None
    number = " ".join(filter(None, (label["word"].title(), label["id"])))
    return Exhibit(position, number, title, label.end())


def _is_agreement_text(text: str, opening: Opening) -> bool:
    """Beyond the legends that filers put above an "Exhibit A" that is the whole file."""
    is_legend = "omitted" in (words := text[opening.start : opening.end].lower()) or "[*" in words
    return is_prose(text, opening) and (not is_legend or opening.start > _TOP_OF_FILE)


def _section_path(opening: Opening) -> Path:
    label = opening.label
    return label.path if label and (label.closer or label.path[1:] or opening.title) else ()


def _upcoming_paths(openings: Sequence[Opening]) -> list[Path]:
    paths: list[Path] = [()]
    for opening in reversed(openings):
        paths.append(_section_path(opening) or paths[-1])
    return paths[:0:-1]
