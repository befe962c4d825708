"""The names in a document by which it can be matched with others."""

import re
from collections.abc import Iterator

from veridict.analysis.facts.names import is_company, lone_name_at, names_in
from veridict.documents.model import Span

_OPENING, _CLOSE, _NEAR = 2500, 600, 220
_RENAMED = re.compile(
    r"""\b(?:f/?k/?a|n/k/a|d/b/a|dba|t/a|trading\sas|doing\sbusiness\sas
    | (?:formerly|previously|then|now)(?:\s(?:known\sas|named|called))?
    | changed\s(?:its|our)\s(?:\w+\s)?name(?:\son\s[\w ,]{8,20})?\s(?:to|from)|renamed)[\s,:"“]+""",
    re.VERBOSE | re.IGNORECASE,
)
_FROM_TO = re.compile(r"""["”]?\sto\s["“]?""")
_BEFORE_NAME = re.compile(r"^(?:\w\)|.*\b(?:19|20)\d\d) (?=\w+ )")
_DOMAIN = re.compile(r"@([a-z][a-z-]{3,40})\.")


def names_around(text: str) -> tuple[str, ...]:
    spans = (Span(0, _OPENING), Span(max(_OPENING, len(text) - _CLOSE), len(text)))
    found = [_written(text, name) for span in spans for name in names_in(text, span)]
    found += [part for name in found if " and " in name for part in name.split(" and ")]
    return tuple(dict.fromkeys([*found, *_DOMAIN.findall(text, 0, _OPENING)]))


def renamings(text: str) -> Iterator[tuple[str, str]]:
    for cue in _RENAMED.finditer(text, 0, _OPENING):
        other = lone_name_at(text, cue.end())
        if other is None:
            continue
        to = _FROM_TO.match(text, other.end) if "from" in cue[0] else None
        one = lone_name_at(text, to.end()) if to else _company_before(text, cue.start())
        if one and is_company(text[other.start : other.end]):
            yield _written(text, one), _written(text, other)


def _written(text: str, name: Span) -> str:
    return _BEFORE_NAME.sub("", text[name.start : name.end]).rstrip(")")


def _company_before(text: str, offset: int) -> Span | None:
    start = max(offset - _NEAR, text.rfind("\n", 0, offset) + 1)
    names = names_in(text, Span(start, offset))
    companies = [name for name in names if is_company(text[name.start : name.end])]
    return companies[-1] if companies else None
