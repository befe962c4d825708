"""How much of a text is in a language other than English."""

import re
import unicodedata

_PIECE = 400
_MOST_PIECES = 80
_LEAST_PROSE = 0.2
"""A few foreign-looking words among figures or symbols do not make a text foreign."""
_WORD = re.compile(r"[^\W\d_]+")
# Short words that English shares with its neighbours ("a", "in", "is", "of", "to") prove nothing.
_ENGLISH = re.compile(
    r"the|and|shall|that|this|with|any|such|which|from|not|are|its|has|have|been|each|other|under"
    r"|may|you|your|our|agreement|party|parties|must|were|their|they|between|upon|means|without"
)
_FOREIGN = re.compile(
    r"de|la|le|les|des|du|et|est|une|que|qui|dans|pour|par|sur|aux?|ou|el|los|las|del|por|para|con"
    r"|una|en|se|su|der|das|und|den|dem|ist|nicht|von|mit|zu|für|oder|wird|eine?|il|di|che|della|dei"
    r"|non|dos|da|em|não|uma|het|een|van|voor|zijn|och|att|av|og|til|ikke|som|się|nie|jest|na|oraz"
    r"|ve|bir|bu|ile|dan|yang|untuk|dengan|ini|ja|tai|és|az|și|của|và|các"
)
_ENGLISH_TOO = re.compile(
    r"\b(?:an?|of|to|in|or|for|is|be|by|on|at|as|per)\b|(?:ing|ed|tions?|ly)\b|,.*,.*,"
)
_UNKNOWN_TONGUE = 8
"""So many words in a row with no sign of English are in a language that has no list here."""
_IDEOGRAPH_WEIGHT = 3
"""A Chinese or Japanese character says about as much as three letters."""


def foreign_share(text: str) -> float:
    """The share of the prose that is not English, from pieces spread evenly through the text.

    Names, addresses and tables of figures belong to no language and are left out.
    """
    step = max(_PIECE, len(text) // _MOST_PIECES)
    sample = "\n".join(text[start : start + _PIECE] for start in range(0, len(text), step))
    # A bilingual contract sets its two languages in the cells of one row.
    weights = [_weigh(cell) for cell in re.split(r"[\n\t]", sample)]
    english, foreign = map(sum, zip(*weights, strict=True))
    return foreign / max(english + foreign, _LEAST_PROSE * len(sample)) if foreign else 0.0


def _weigh(line: str) -> tuple[float, float]:
    """The amounts of English and of other text in a line."""
    other_script = 0 if line.isascii() else sum(map(_script_weight, line))
    written = [word for word in _WORD.findall(line) if not _script_weight(word[0])]
    words = [word.lower() for word in written]
    size = sum(map(len, words))
    english = sum(_ENGLISH.fullmatch(word) is not None for word in words)
    if english * 8 >= len(words):
        return size, other_script
    small = sum(word.islower() and len(word) > 3 for word in written)
    if small * 5 < len(words) and not line.isupper():
        return (size if english else 0), other_script
    foreign = sum(_FOREIGN.fullmatch(word) is not None for word in words)
    accented = sum(word.islower() and not word.isascii() for word in written)
    clues = foreign + accented
    if clues >= 2 and clues * 10 >= len(words) and clues > english:
        share = clues / (clues + english)
        return size * (1 - share), size * share + other_script
    unknown_tongue = not english and small >= _UNKNOWN_TONGUE and not _ENGLISH_TOO.search(line)
    return (size if english else 0), other_script + (size if unknown_tongue else 0)


def _script_weight(character: str) -> int:
    if character < "\u0370" or not character.isalpha():
        return 0
    if unicodedata.east_asian_width(character) == "W":
        return _IDEOGRAPH_WEIGHT
    return 0 if "LATIN" in unicodedata.name(character, "") else 1
