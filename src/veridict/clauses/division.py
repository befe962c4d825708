"""Reads the clauses of one division of a document: the agreement proper, or one exhibit."""

from collections.abc import Sequence

from veridict.clauses import cues
from veridict.clauses.labels import Label, Path, Scheme
from veridict.clauses.lists import OpenLists, Place, item_readings
from veridict.clauses.model import Method, Part
from veridict.clauses.openings import LONG_TEXT, Opening
from veridict.clauses.paragraphs import Paragraphs
from veridict.clauses.sections import find_sections
from veridict.clauses.sequence import Section
from veridict.clauses.tree import Node


class Division:
    """Goes through the openings once, and asks of each whether a clause begins there."""

    def __init__(self, text: str, openings: Sequence[Opening], exhibit: Node | None = None) -> None:
        self._text = text
        self._openings = openings
        self._exhibit = exhibit
        self._sections = {s.opening.start: s for s in find_sections(text, openings)}
        self._paragraphs = Paragraphs(text, openings, self._sections.keys())
        self._body_start = self._paragraphs.body_start()
        self._part = Part.EXHIBIT if exhibit else Part.FRONT
        self._nodes: list[Node] = [exhibit] if exhibit else []
        self._open_sections: list[tuple[Path, Node]] = []
        self._holder = exhibit
        """The clause under which a new list would hang."""
        self._heading: Node | None = None
        self._lists = OpenLists()
        self._items: list[tuple[Opening, Node]] = []

    def read(self) -> list[Node]:
        for position, opening in enumerate(self._openings):
            if self._nodes and opening.start < self._nodes[-1].body_start:
                continue
            if self._part is Part.FRONT and opening.start >= self._body_start:
                self._part, self._holder, self._heading = Part.BODY, None, None
                self._close_lists()
            node = self._begin(position, opening)
            if node is None and not self._has_open_clause(position):
                self._heading = None
                method = self._paragraphs.method_by_wording(position)
                node = self._unnumbered(opening, method, self._exhibit)
            if node:
                self._nodes.append(node)
        return self._nodes

    def _has_open_clause(self, position: int) -> bool:
        """No clause runs on into another part, or across a table of contents."""
        if not self._nodes or self._nodes[-1].part is not self._part:
            return False
        previous = self._openings[max(0, position - 1)]
        return previous.end + 1 >= self._openings[position].start

    def _begin(self, position: int, opening: Opening) -> Node | None:
        if section := self._sections.get(opening.start):
            return self._section(position, section)
        if self._part is Part.SIGNATURES:
            if not self._paragraphs.resumes_after_signatures(position):
                return None
            self._leave_signatures()
        elif self._paragraphs.opens_signatures(position):
            return self._signatures(opening)
        if opening.label and (item := self._item(position, opening, opening.label)):
            return item
        entry = cues.DEFINITION_ENTRY.match(self._text, opening.start, opening.end)
        if entry and not opening.wrapped:
            return self._definition(opening, entry["quoted"] or entry["bare"])
        return None if opening.run_in and opening.label else self._paragraph(position, opening)

    def _section(self, position: int, section: Section) -> Node:
        if self._part is Part.SIGNATURES:
            self._leave_signatures()
        path, open_sections = section.label.path, self._open_sections
        while open_sections and open_sections[-1][0] != path[:-1][: len(open_sections[-1][0])]:
            open_sections.pop()
        parent = open_sections[-1][1] if open_sections else self._exhibit
        number = section.label.text
        if self._exhibit and section.label.scheme is not Scheme.LETTERED:
            number = f"{number} of {self._exhibit.number}"
        node = self._numbered(position, parent, number, section.in_sequence)
        open_sections.append((path, node))
        self._holder = node
        self._close_lists()
        return node

    def _item(self, position: int, opening: Opening, label: Label) -> Node | None:
        if not item_readings(label):
            return None
        place = self._lists.place(label, self._paragraphs.next_item(position))
        if place is None or (not place.in_sequence and (opening.run_in or opening.wrapped)):
            return None
        if opening.wrapped and not opening.title and not self._items:
            return None
        parent = self._enter(place)
        node = self._numbered(position, parent, self._cite(parent, label), place.in_sequence)
        self._items.append((opening, node))
        return node

    def _cite(self, parent: Node | None, label: Label) -> str | None:
        while parent and parent.number is None and not parent.is_definition:
            parent = parent.parent
        # "1.1(a)" would name a limb of every definition in 1.1, and a recital is no section.
        if self._part is Part.FRONT or (parent and parent.number is None):
            return None
        if parent is None or parent is self._exhibit:
            own = label.text if label.closer == "." else f"({label.text})"
            return f"{own} of {parent.number}" if parent else own
        own, joint, exhibit = (parent.number or "").partition(" of ")
        return f"{own}({label.text}){joint}{exhibit}"

    def _numbered(
        self, position: int, parent: Node | None, number: str | None, in_sequence: bool
    ) -> Node:
        opening = self._openings[position]
        node = Node(
            opening.start, opening.after_label, self._part, Method.NUMBERING, parent, number
        )
        node.is_clear = in_sequence and not opening.run_in
        if entry := cues.DEFINITION_ENTRY.match(self._text, opening.after_label, opening.end):
            node.title = entry["quoted"] or entry["bare"]
        elif title := self._paragraphs.title_of_numbered(position):
            node.title, node.body_start = title.text, title.end
        return node

    def _definition(self, opening: Opening, term: str) -> Node | None:
        last = self._nodes[-1] if self._nodes else None
        if last and last.title is None and last.body_start >= opening.start - 1:
            last.title = term  # Its number stood alone in the block above.
            return None
        parent = self._enter(self._lists.place_of_definition())
        node = Node(opening.start, opening.start, self._part, Method.MARKER, parent, title=term)
        node.is_definition = True
        self._items.append((opening, node))
        return node

    def _enter(self, place: Place) -> Node | None:
        """Closes the deeper lists, and gives the clause that leads in to this one."""
        self._lists.enter(place)
        del self._items[place.depth :]
        return self._items[-1][1] if self._items else self._holder

    def _paragraph(self, position: int, opening: Opening) -> Node | None:
        section = self._open_sections[-1][1] if self._open_sections else None
        if self._paragraphs.is_heading(position, in_section=section is not None):
            groups_sections = self._paragraphs.precedes_section(position)
            parent = self._exhibit if section is None else section
            if groups_sections and section:
                parent = self._parent_of_next_section(position)
            node = self._unnumbered(opening, Method.HEADING, parent)
            if opening.title:
                node.title, node.body_start = opening.title.text, opening.title.end
            node.is_clear = opening.is_heading_only
            self._heading = node
            return node
        if self._items and self._paragraphs.is_flush_text(position, self._items[-1][0]):
            _, item = self._items.pop()
            self._lists.places.pop()
            return Node(opening.start, opening.start, self._part, Method.LAYOUT, item.parent)
        if self._part is Part.FRONT:
            if self._paragraphs.is_recital_or_preamble(position):
                return self._unnumbered(opening, Method.MARKER, None)
            return None
        method = None if section else self._paragraphs.stands_alone(position)
        if method is None:
            return None
        length = opening.start - self._nodes[-1].start if self._nodes else 0
        if self._heading and self._heading is self._holder and length < LONG_TEXT:
            return None
        return self._unnumbered(opening, method, self._heading or self._exhibit)

    def _parent_of_next_section(self, position: int) -> Node | None:
        path = self._sections[self._openings[position + 1].start].label.path
        above = [node for open, node in self._open_sections if open == path[:-1][: len(open)]]
        return above[-1] if above else self._exhibit

    def _signatures(self, opening: Opening) -> Node:
        self._part, self._heading = Part.SIGNATURES, None
        self._open_sections.clear()
        node = self._unnumbered(opening, Method.MARKER, self._exhibit)
        node.title = "Signatures"
        return node

    def _leave_signatures(self) -> None:
        self._part = Part.EXHIBIT if self._exhibit else Part.BODY
        self._holder = self._exhibit

    def _unnumbered(self, opening: Opening, method: Method, parent: Node | None) -> Node:
        self._close_lists()
        self._holder = Node(opening.start, opening.start, self._part, method, parent)
        return self._holder

    def _close_lists(self) -> None:
        self._lists, self._items = OpenLists(), []
