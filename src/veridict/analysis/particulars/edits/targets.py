"""Which clause, sentence or definition an instruction is aimed at."""

import re
from dataclasses import replace

from veridict.analysis.particulars.edits.records import Target
from veridict.analysis.particulars.edits.wording import says, subjects_of, words
from veridict.analysis.terms.patterns import pattern

NUMBER = r"(?:(?:[a-z]\.)?\d+[a-z]?(?:\.\d+[a-z]?)*\b|[ivx]+\b)(?: ?\(\w{1,4}\))*"
_LETTER = r"(?:\(\w{1,4}\))+"
_TITLE = r"(?: \([^()]{4,70}\))?"
_UNIT = f"(?:{words('unit').pattern})"
_JOINT = r"(?:,? (?:and|or|to|through) |, | ?[-&] ?)"
_REFERENCE = pattern(rf"""
    (?<!\w){_UNIT} ?(?P<list>(?:{NUMBER}|{_LETTER}){_TITLE}
        (?:{_JOINT}(?:{_UNIT} ?)?(?:{NUMBER}|{_LETTER})(?! (?:\w+ )?(?:day|month|year|by |\w+ing\b))
        {_TITLE}){{0,30}})
""")
_LISTED = pattern(rf"(?P<range>(?:to|through) |-)?(?<![\w.])(?P<number>{NUMBER}|{_LETTER})")
_BRACKETED_TITLE = re.compile(r" \(\"?([^()]{4,70}?)\"?\)")
_FOREIGN = pattern(rf"""
    [ ]of (?:{words("this_paper").pattern}|the (?:\w+ ){{0,4}}(?:code|act|regulations)\b)
    |,? (?:above|below)\b
""")
_IN_PASSING = pattern(rf"""
    \b(?:subject to|pursuant to|in accordance with|permitted by|required by|this|code
    |conditions? (?:\w+ ){{1,4}}in) {_UNIT} ?{NUMBER}
""")
_BARE_NUMBER = pattern(rf"^(?P<list>(?=\d+[.(]){NUMBER})(?= (?:of the|is|shall)\b)")
_EXHIBIT = pattern(r"""
    \b(?:exhibit|schedule|appendix|annex|attachment) (?:\d+|[a-z]|[ivx]+)(?:-\d)?\b
    (?! (?:to|of) this| (?:attached|hereto))
""")
_DEFINITION = pattern(r"""
    (?:definitions? (?:of|for)(?: the terms?)?|defined term)
    [ ](?:"([^"]{1,60})"|(?:the )?([\w' -]{1,50}?)(?= (?:in|is|shall|set|contained|will)\b|,|$))
""")
_HEADING = pattern(r"""
    \b(?:entitled|titled|headed|captioned|heading) (?:"([^"]{2,70})"
        |([\w -]{2,50}?)(?= (?:is|shall|of|in)\b))
    |\bthe ((?:(?!the\b|following|new\b|same\b|this\b)[\w-]+ ){1,5}?)
        (?:clause|section|provision)s?\b(?! ?\d)
""")
_NAMED_IN_QUOTES = re.compile(r'\bthe "(_+)" (?:clause|section|provision|paragraph)')
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_FROM_END = {"last": -1, "final": -1, "penultimate": -2, "second to last": -2, "next to last": -2}
_SENTENCES = {word: index for index, word in enumerate(_ORDINALS)} | _FROM_END
_SENTENCE = re.compile(rf"(?<!and )\b({'|'.join(_SENTENCES)}) sentence\b")
_AMENDMENT = pattern(rf"""
    (?:^\W*|\b(?:of|in) )(?:the )?
    (?:(?P<ordinal>{"|".join(_ORDINALS)}) (?:amendment|variation|deed of variation|addendum)
    |(?:amendment|variation|addendum) (?:no\.? ?|number |#)?(?P<digit>\d+)(?! to\b)
    |(?<=the )(?:side letter|deed of variation|(?:prior|previous|earlier) amendment))\b
""")
_LONGEST_RANGE = 30


def read_target(masked: str, written: str) -> Target:
    """`written` is the same stretch as `masked`, with its case and its quotations."""
    numbers, heading = _numbers(masked)
    exhibit, sentence = _EXHIBIT.search(masked), _SENTENCE.search(masked.replace("-", " "))
    definition = _DEFINITION.search(masked)
    named = _NAMED_IN_QUOTES.search(masked) or _HEADING.search(masked)
    return Target(
        numbers=numbers,
        exhibit=exhibit[0] if exhibit else None,
        heading=heading or (None if numbers and not _is_quoted(named) else _group(named, written)),
        definition=_group(definition, written),
        sentence=_SENTENCES[sentence[1]] if sentence else None,
        part=says("part", masked) or (" sentences" in masked and "following" not in masked),
        right=says("right", masked),
        amendment=_amendment(masked),
        subjects=() if numbers and says("exception", masked) else subjects_of(masked),
    )


def within(target: Target, context: Target) -> Target:
    """An item of a list, read with the words that lead into it."""
    if target.amendment is None:
        target = replace(target, amendment=context.amendment)
    if not target.numbers:
        return replace(
            target,
            numbers=context.numbers,
            exhibit=target.exhibit or context.exhibit,
            heading=target.heading or context.heading,
            definition=target.definition or context.definition,
            subjects=target.subjects or context.subjects,
        )
    parent = context.numbers[0] if context.numbers else ""
    numbers = tuple(parent + n if n.startswith("(") else n for n in target.numbers)
    return replace(target, numbers=numbers, exhibit=target.exhibit or context.exhibit)


def _numbers(masked: str) -> tuple[tuple[str, ...], str | None]:
    masked = _IN_PASSING.sub("", masked)
    references = [
        match
        for match in (*_BARE_NUMBER.finditer(masked), *_REFERENCE.finditer(masked))
        if not _FOREIGN.match(masked, match.end())
    ]
    if not references:
        return (), None
    first = next((m for m in references if masked.endswith("new ", 0, m.start())), references[0])
    if re.search(r"\b(?:deleted|replaced|deleting|deletion)\b", masked):
        first = references[0]
    numbers, title = _listed(first["list"]), _BRACKETED_TITLE.search(first["list"])
    if numbers and numbers[0].startswith("("):
        # "Paragraph (b) of Section 9", or "Section 9 is amended by deleting paragraph (b)".
        parents = (n for m in references for n in _listed(m["list"]) if not n.startswith("("))
        parent = next(parents, "")
        return tuple(parent + number for number in numbers), None
    inner = (n for m in references for n in _listed(m["list"]) if _is_aimed_at(masked, m))
    below = [numbers[0] + n if n.startswith("(") else n for n in inner] if numbers else []
    below = [n for n in below if n.startswith((f"{numbers[0]}(", f"{numbers[0]}."))]
    return tuple(below or numbers), title[1] if title and len(numbers) == 1 and not below else None


def _is_aimed_at(masked: str, reference: re.Match[str]) -> bool:
    verb = r"(?:delet|strik|replac|restat|remov)\w+ (?:of )?$"
    return re.search(verb, masked[max(0, reference.start() - 20) : reference.start()]) is not None


def _listed(references: str) -> list[str]:
    numbers: list[str] = []
    for match in _LISTED.finditer(re.sub(rf"{_UNIT} ", "", _BRACKETED_TITLE.sub("", references))):
        number = match["number"].replace(" ", "")
        if numbers and number.startswith("("):
            number = numbers[-1].rpartition("(")[0] + number
        numbers += [*_between(numbers[-1], number)] if numbers and match["range"] else []
        numbers.append(number)
    return numbers


def _between(first: str, last: str) -> list[str]:
    (stem, dot, low), (other, _, high) = first.rpartition("."), last.rpartition(".")
    if stem == other and low.isdecimal() and high.isdecimal() and len(low + high) < 7:
        return [f"{stem}{dot}{n}" for n in range(int(low) + 1, int(high))][:_LONGEST_RANGE]
    if first[:-2] == last[:-2] and first[-3:-2] == "(" and first[-2] != "i":
        return [f"{first[:-2]}{chr(n)})" for n in range(ord(first[-2]) + 1, ord(last[-2]))]
    return []


def _amendment(masked: str) -> int | None:
    match = _AMENDMENT.search(masked)
    if match is None or re.search(
        r"\b(?:as|set (?:out|forth))\b[\w ]{0,20}$", masked[: match.start()]
    ):
        return None
    return _ORDINALS.index(match["ordinal"]) + 1 if match["ordinal"] else int(match["digit"] or 0)


def _is_quoted(match: re.Match[str] | None) -> bool:
    return match is not None and '"' in match[0]


def _group(match: re.Match[str] | None, written: str) -> str | None:
    if match is None or match.lastindex is None:
        return None
    return written[slice(*match.span(match.lastindex))].strip(" ,.")
