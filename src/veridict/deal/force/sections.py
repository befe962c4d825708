"""New wording, cut into numbered sections so that a later amendment can name them."""

import re

from veridict.deal.force.conformed import Piece, Section
from veridict.deal.force.locating import number_key

_LINE = re.compile(r"[^\n]+")
_OPENING = re.compile(
    r"""["“]?(?:(?:(?i:section|clause|article)\ )?(?P<number>\d{1,2}[A-Z]?(?:\.\d{1,2}[A-Z]?)*)
        [.:]?\s+(?=[A-Z“"(])|(?P<letter>\(\w{1,4}\))\s+)?
    (?:(?P<title>[A-Z][\w'’-]*(?:[,;]?\ (?:[A-Z][\w'’-]*|of|and|on|for|in|to|or|the)){0,6})
        (?:[.:]\s+(?=[A-Z“"(])|\.?$))?""",
    re.VERBOSE,
)


def sections_of(wording: Piece, model: Section) -> list[Section]:
    """They stand where `model` did, and the first takes its number and title if it has none."""
    sections: list[Section] = []
    parent = model
    for line in _LINE.finditer(wording.text):
        opening = _OPENING.match(line[0])
        assert opening is not None
        number, depth = opening["number"], model.depth
        is_own = number is None or number_key(number) == number_key(model.number)
        if number:
            depth += max(0, number.count(".") - number_key(model.number or number).count("."))
        elif opening["letter"] and not (model.number or "").endswith(opening["letter"]):
            number, depth, is_own = (
                f"{parent.number or ''}{opening['letter']}",
                parent.depth + 1,
                False,
            )
        elif sections:
            depth += 1
        if not sections and depth > model.depth:
            sections.append(
                Section((Piece(""),), 0, model.number, model.title, model.depth, model.part)
            )
        first = is_own and not sections
        title = opening["title"] or (model.title if first else None)
        piece = Piece(line[0], wording.path, wording.start + line.start())
        number = model.number or number if first else number
        sections.append(Section((piece,), opening.end(), number, title, depth, model.part))
        if opening["number"]:
            parent = sections[-1]
    return sections
