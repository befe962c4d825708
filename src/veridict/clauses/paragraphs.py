"""What a paragraph is, judged by its words, its looks and its neighbours."""

import re
from collections.abc import Collection, Sequence

from veridict.clauses import cues
from veridict.clauses.labels import Label, Scheme
from veridict.clauses.lists import item_readings
from veridict.clauses.model import Method
from veridict.clauses.openings import Opening, is_prose
from veridict.clauses.titles import Title, has_verb
from veridict.documents.model import BlockKind

_LOOK_AHEAD = 6
_FRONT_MATTER = 40
_SHORT = 100
_CLEAR_OUTDENT = 8.0

_NOT_A_HEADING = re.compile(
    r"\[|(?:By|Name|Title|Date|Its|Attn|Attention|Fax|Facsimile|Tel\w*|Phone|E-?mail|Address|Dear"
    r"|If to|With a copy|Page|Source|Table of Contents|WHEREAS|NOW)\b|.*(?:\d{3}|@|__)",
    re.IGNORECASE,
)


class Paragraphs:
    def __init__(self, text: str, openings: Sequence[Opening], sections: Collection[int]) -> None:
        """`sections` holds the offsets at which numbered sections start."""
        self._text = text
        self._openings = openings
        self._sections = sections
        self._last_section = max(sections, default=-1)

    def body_start(self) -> int:
        """After the words of agreement or the preamble, and at the first section at the latest."""
        first_section = min(self._sections, default=len(self._text))
        front = [o for o in self._openings if o.start < first_section]
        agreed = [o for o in front if self._has(cues.WORDS_OF_AGREEMENT, o)]
        if self._sections and first_section < len(self._text) / 3 and not agreed:
            return first_section
        front = front[:_FRONT_MATTER]
        recitals = [o for o in front if self._opens_with(cues.RECITAL, o)]
        preambles = [o for o in front if self._has(cues.PREAMBLE, o) and o.end < len(self._text)]
        if last := agreed[:1] or recitals[-1:] or preambles[:1]:
            return last[0].end
        for position, opening in enumerate(front):
            if is_prose(self._text, opening):
                return front[position - 1].start if position > 1 else opening.start
        return first_section if self._sections else 0

    def title_of_numbered(self, position: int) -> Title | None:
        """The heading after a number, which may stand in the next block."""
        opening = self._openings[position]
        if opening.after_label < opening.end:
            is_item = opening.label is not None and opening.label.scheme is Scheme.ITEM
            is_whole_item = is_item and opening.is_heading_only and not self._introduces(position)
            return None if is_whole_item else opening.title
        following = self._at(position + 1)
        return following.title if following and not following.label else None

    def next_item(self, position: int) -> Label | None:
        for opening in self._openings[position + 1 : position + 1 + _LOOK_AHEAD]:
            if opening.start in self._sections:
                break
            if opening.label:
                return opening.label
        return None

    def precedes_section(self, position: int) -> bool:
        following, is_alone = self._at(position + 1), self._openings[position].is_heading_only
        return is_alone and following is not None and following.start in self._sections

    def is_heading(self, position: int, in_section: bool) -> bool:
        opening = self._openings[position]
        if opening.title is None or opening.label or opening.wrapped:
            return False
        if opening.run_in:
            return not in_section and opening.title.text.isupper() and not opening.is_heading_only
        if opening.block.kind is BlockKind.HEADING:
            return True
        if opening.block.kind is BlockKind.FOOTNOTE or _NOT_A_HEADING.match(opening.title.text):
            return False
        if self.precedes_section(position) and self._openings[position + 1].run_in:
            return True
        is_marked = opening.block.style.emphasis > 0 or opening.title.text.isupper()
        if not opening.is_heading_only:
            is_short = opening.title.text.count(" ") < 5 and not in_section
            has_wording = has_verb(self._text[opening.title.end : opening.end])
            return (is_marked or is_short) and has_wording and self._closes_sentence(position - 1)
        following = self._at(position + 1)
        if following is None or opening.block.kind is BlockKind.TABLE_ROW:
            return False
        if self._opens_with(cues.RECITALS_HEADING, opening):
            return True
        if following.start in self._sections:
            return is_marked and self._closes_sentence(position - 1)
        if not is_marked and (in_section or self._ends_in(opening, ".")):
            return False
        return is_prose(self._text, following) and (
            is_marked or self._closes_sentence(position - 1)
        )

    def is_flush_text(self, position: int, item: Opening) -> bool:
        """Words after a list that belong to its lead-in, and so qualify every item."""
        opening, before = self._openings[position], self._openings[position - 1]
        if opening.run_in or opening.wrapped or not self._ends_in(before, ".;,"):
            return False
        if not is_prose(self._text, opening) or opening.block.kind is not BlockKind.PARAGRAPH:
            return False
        is_fragment = self._text[item.after_label : item.after_label + 1].islower()
        is_outdented = opening.block.style.indent <= item.block.style.indent - _CLEAR_OUTDENT
        following = self.next_item(position)
        list_goes_on = bool(following and item.label and _is_next(item.label, following))
        return not list_goes_on and (is_fragment or (is_outdented and not item.title))

    def is_recital_or_preamble(self, position: int) -> bool:
        opening = self._openings[position]
        if self._opens_with(cues.RECITAL, opening) or self._has(cues.WORDS_OF_AGREEMENT, opening):
            return not opening.wrapped and (opening.run_in or self._closes_sentence(position - 1))
        return False

    def stands_alone(self, position: int) -> Method | None:
        """With no numbers or headings to go by, each paragraph of wording is a clause."""
        opening = self._openings[position]
        if opening.wrapped or self._text[opening.start].islower():
            return None
        if opening.end - opening.start < _SHORT and not is_prose(self._text, opening):
            return None
        if position and self._ends_in(self._openings[position - 1], ":,"):
            return None
        return self.method_by_wording(position)

    def method_by_wording(self, position: int) -> Method:
        is_operative = self._has(cues.OPERATIVE_WORDS, self._openings[position])
        return Method.MARKER if is_operative else Method.LAYOUT

    def opens_signatures(self, position: int) -> bool:
        opening = self._openings[position]
        if self._opens_with(cues.TESTIMONIUM, opening):
            return position > 0 and not opening.wrapped
        if opening.start < self._last_section or opening.run_in or opening.label or not position:
            return False
        # With no closing words, the block opens at the name above the first signature line.
        for near in self._openings[position : position + 3]:
            if is_prose(self._text, near):
                break
            if self._has(cues.SIGNATURE_LINE, near):
                return True
        return False

    def resumes_after_signatures(self, position: int) -> bool:
        """Terms printed below the signatures bind all the same."""
        opening, following = self._openings[position], self._at(position + 1)
        if following and self.is_heading(position, in_section=False) and opening.is_heading_only:
            opening = following
        return (
            is_prose(self._text, opening)
            and self._has(cues.OPERATIVE_WORDS, opening)
            and not self._opens_with(cues.TESTIMONIUM, opening)
        )

    def _introduces(self, position: int) -> bool:
        """Whether wording or a new list follows, as it does a heading and not "(a) Net Sales"."""
        following = self._at(position + 1)
        if following is None or following.start in self._sections:
            return False
        if following.label:
            return 1 in item_readings(following.label).values()
        return is_prose(self._text, following)

    def _at(self, position: int) -> Opening | None:
        return self._openings[position] if 0 <= position < len(self._openings) else None

    def _closes_sentence(self, position: int) -> bool:
        opening = self._at(position)
        if opening is None or opening.is_heading_only or not is_prose(self._text, opening):
            return True
        return self._ends_in(opening, '.:;"”)]') or self._text.endswith(" and", 0, opening.end)

    def _ends_in(self, opening: Opening, marks: str) -> bool:
        return self._text[max(opening.start, opening.end - 3) : opening.end].rstrip()[-1:] in marks

    def _has(self, pattern: re.Pattern[str], opening: Opening) -> bool:
        return pattern.search(self._text, opening.start, opening.end) is not None

    def _opens_with(self, pattern: re.Pattern[str], opening: Opening) -> bool:
        return pattern.match(self._text, opening.start, opening.end) is not None


def _is_next(label: Label, following: Label) -> bool:
    ahead = item_readings(following)
    return any(ahead.get(kind) == value + 1 for kind, value in item_readings(label).items())
