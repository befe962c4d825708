"""Every place where a clause might begin: each block, and each label run in within one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from veridict.clauses.labels import Label, Scheme, read_label, readings
from veridict.clauses.titles import Title, has_verb, is_title_case, read_title
from veridict.documents.model import Block, BlockKind, Document

LONG_TEXT = 4000
"""Characters. Unnumbered text longer than this is too long for one clause."""
_LOOK_BACK = 24
_LONGEST_HEADING = 160
_LONGEST_SIDE_HEADING = 70

_RUN_IN = re.compile(
    r"""[\ \t](?![a-z][a-z])(?=     # Most words are ruled out at once.
        (?: (?:ARTICLE|Article|SECTION|Section|§)\ ?[\dIVX]{1,6}(?:\.\d{1,3})*[.:]?(?:\ [-–—])?
          | (?:[A-Z]|\d\d?)(?:\.\d\d?)+\.? | \d\d?\. | \((?:[a-z]{1,5}|[A-Z]|\d\d?)\) | [a-z]\.
        ) (?:\s+(?:[A-Z“"\[]|\d{2,3}[A-Z])|\ \([a-z]\)\ [A-Z]|$)
      | (?<=[:;-]\ )\d\d?(?:\.\d\d?){2,}\.?\ [a-z]
      | IN\ WITNESS\ WHEREOF | NOW,?\ THEREFORE | WHEREAS\b | [A-Z]{4}[A-Z&\ ]{0,40}[.:]\ [A-Z][a-z]
      | [“"][A-Z][^“”"\n]{1,60}[”"]\ (?:shall\ )?mean
    )""",
    re.VERBOSE,
)
_NEW_TOPIC = re.compile(
    r"\. (?=Notwithstanding |This (?:Agreement|[Ss]ection) |(?:Either|Neither|Each|The) [Pp]art"
    r"|(?:The )?[A-Z]\w+ (?:shall|agrees|hereby|represents) )"
)
_HEADING_AND_STOP = re.compile(r"[A-Z][\w’;,-]*(?: (?:[A-Z][\w’;,-]*|[a-z]{2,4})){0,12}\.\s[A-Z(]")
_PLAIN_WORD = re.compile(r" [a-z]{2}")
_SENTENCE_END = re.compile(r"""(?:[.:]["”’)\]]*|\*\])$""")
_LIST_JOINT = re.compile(r";(?: and| or)?$| -$")
_CITING_WORD = re.compile(
    r"(?:\b(?:(?:sub-?)?(?:sections?|clauses?|paragraphs?)|articles?|exhibit|schedule|rule"
    r"|nos?\.|sec\.|art\.)|§)$",
    re.IGNORECASE,
)
_MID_SENTENCE = re.compile(
    r"\b(?:in|of|to|under|this|with|by|see|the|than|on|at|per|through|within|for|from)$"
)
_CITATION_GOES_ON = re.compile(
    r"(?:of|and|or|to|through|here\w+|above|below|shall|will|is)\b|[,;)]"
)


@dataclass(slots=True)
class Opening:
    """The text from one possible beginning to the next."""

    start: int
    end: int
    block: Block
    label: Label | None
    wrapped: bool = False
    """The text before it breaks off in mid-sentence, as before a wrapped cross-reference."""
    title: Title | None = None

    @property
    def run_in(self) -> bool:
        return self.start > self.block.span.start

    @property
    def after_label(self) -> int:
        return min(self.label.end, self.end) if self.label else self.start

    @property
    def is_heading_only(self) -> bool:
        return self.title is not None and self.title.end >= self.end


def find_openings(document: Document) -> list[Opening]:
    text = document.text
    openings = [opening for block in document.blocks for opening in _within(text, block)]
    for opening in openings:
        opening.title = _title(text, opening)
    return openings


def is_prose(text: str, opening: Opening) -> bool:
    """Whether it holds a sentence, as opposed to a heading, a name or an entry in a list."""
    words = text[opening.after_label : min(opening.end, opening.start + 400)]
    if len(words) < 30 or is_title_case(words):
        return False
    if has_verb(words):
        return True
    plain = len(_PLAIN_WORD.findall(words))
    return plain > max(8, words.count(" ") / 2)


def _within(text: str, block: Block) -> Iterator[Opening]:
    start, end = block.span.start, block.span.end
    if block.kind is BlockKind.FOOTNOTE:
        yield Opening(start, end, block, None)
        return
    before = text[max(0, start - _LOOK_BACK) : start].rstrip()
    wrapped = bool(_CITING_WORD.search(before) or _MID_SENTENCE.search(before))
    current = Opening(start, end, block, _label(text, start, end), wrapped and before[-1].islower())
    for place in _places(text, current):
        if place >= current.after_label and _can_begin(text, current, place):
            current.end = place
            yield current
            current = Opening(place, end, block, _label(text, place, end))
    yield current


def _places(text: str, first: Opening) -> list[int]:
    label, end = first.label, first.end
    places = {match.end() for match in _RUN_IN.finditer(text, first.after_label, end)}
    if label and text.startswith("(", label.end) and read_label(text, label.end, end):
        places.add(label.end)  # "4.2 (a) the Supplier" opens two clauses at once.
    if end - first.start > LONG_TEXT:
        places.update(match.end() for match in _NEW_TOPIC.finditer(text, first.start, end))
    return sorted(places)


def _can_begin(text: str, current: Opening, place: int) -> bool:
    """A run-in clause begins after a full sentence, or after its parent's heading."""
    if place == current.after_label:
        return current.label is not None
    before = text[max(current.start, place - _LOOK_BACK) : place].rstrip()
    if _SENTENCE_END.search(before[-4:]):
        return not _CITING_WORD.search(before[-6:])
    if _LIST_JOINT.search(before[-5:]):
        return text[place].isdigit() or text.startswith("WHEREAS", place)
    label = read_label(text, place, current.end)
    if label is None or _CITING_WORD.search(before) or _MID_SENTENCE.search(before.lower()):
        return False
    if label.path[1:] and _is_side_heading(text, current, place, label):
        return True
    if label.path[1:] and _HEADING_AND_STOP.match(text, label.end, current.end):
        return True
    is_first = label.path[-1] == 1 if label.path else 1 in readings(label).values()
    return (
        (is_first or current.label is None)
        and place - current.after_label < _LONGEST_HEADING
        and (current.label is not None or before.isupper())
        and is_title_case(text[current.after_label : place].rstrip())
    )


def _is_side_heading(text: str, current: Opening, place: int, label: Label) -> bool:
    """English drafters set a clause's heading in the margin, level with its first number."""
    block, length = current.block, place - 1 - current.start
    if current.label or current.run_in or length > _LONGEST_SIDE_HEADING:
        return False
    is_set_apart = (
        text[place - 1] == "\t" or 0 <= block.style.emphasis - length <= label.end - place
    )
    return (
        is_set_apart
        and "\t" not in text[current.start : place - 1]
        and is_prose(text, Opening(place, current.end, block, label))
    )


def _label(text: str, start: int, end: int) -> Label | None:
    label = read_label(text, start, end)
    if label is None or label.scheme is Scheme.ITEM:
        return label
    if _CITATION_GOES_ON.match(text, label.end, end) and label.scheme is not Scheme.DECIMAL:
        return None
    return label


def _title(text: str, opening: Opening) -> Title | None:
    block = opening.block
    emphasis = block.span.end if block.kind is BlockKind.HEADING else block.span.start
    emphasis = max(emphasis, block.span.start + block.style.emphasis)
    return read_title(text, opening.after_label, opening.end, emphasis)
