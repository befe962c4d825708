"""An answer's prose, with numbers where it names the places of its quotes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from veridict.answers.holodata import AnswerEvidence, Surveyed
from veridict.answers.verifying.dossier import place
from veridict.results.cells import Evidence

_QUOTED = re.compile(r"“([^“”]+)”")
_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{4}\.|.{3}[\d)]\.) (?=[A-Z\d])")
"""Not after a short word, which may be such as "Inc."."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """Words, and the quotes that are cited after them."""

    text: str
    cites: tuple[Evidence, ...] = ()


Paragraph = tuple[Stretch, ...]


def cited_claims(text: str, evidence: Sequence[AnswerEvidence]) -> list[Paragraph]:
    """A paragraph to each claim. Brackets that name no place of the evidence stay as they are."""
    paths = _any_of(each.path for each in evidence)
    places = _any_of(place(each.section, each.page) for each in evidence)
    one = rf"(?:({paths})(?:, ({places}))?|({places}))(?=; |\])"
    paragraphs: list[Paragraph] = []
    at = 0
    for found in re.finditer(rf" \[{one}(?:; {one})*\]", text):
        claim = text[at : found.start()].strip()
        if claim.count("“") > claim.count("”") and not claim.endswith("”"):
            continue  # The brackets are the document's own.
        cites, path = [], ""
        for named in re.finditer(rf"(?:^ \[|; ){one}", found[0]):
            file, where, alone = named.groups()
            path = file or path
            cites += _meant(evidence, path, where or alone or "", claim)
        if cites:
            paragraphs.append((Stretch(claim, tuple(dict.fromkeys(cites))),))
            at = found.end()
    rest = text[at:].strip()
    return [*paragraphs, (Stretch(rest),)] if rest else paragraphs


def cited_contracts(text: str, rows: Sequence[Surveyed]) -> list[Paragraph]:
    """A paragraph to each sentence. A name that two contracts share cites neither."""
    named: dict[str, tuple[Evidence, ...]] = {}
    for row in rows:
        if row.name in text:
            named[row.name] = () if row.name in named else row.evidence[:1]
    paragraphs: list[list[Stretch]] = [[]]
    for position, part in enumerate(re.split(f"({_any_of(named)})", text)):
        if position % 2:
            paragraphs[-1].append(Stretch(part, named[part]))
            continue
        first, *others = _sentences(part, follows_name=position > 0)
        paragraphs[-1].append(Stretch(first))
        paragraphs += ([Stretch(sentence)] for sentence in others)
    return list(map(tuple, paragraphs))


def cited_in(paragraphs: Iterable[Paragraph]) -> Iterator[Evidence]:
    return (cite for paragraph in paragraphs for each in paragraph for cite in each.cites)


def _sentences(part: str, *, follows_name: bool) -> list[str]:
    if follows_name and part.startswith(". "):
        return [".", *_SENTENCE_END.split(part[2:])]
    return _SENTENCE_END.split(part)


def _meant(
    evidence: Sequence[AnswerEvidence], path: str, where: str, claim: str
) -> list[AnswerEvidence]:
    """One section may hold several quotes. The claim's own words then tell which."""
    there = [e for e in evidence if path in ("", e.path) and place(e.section, e.page) == where]
    leading = [each for each in there if each.quality != "indirect"] or there
    quoted = [words.strip("… .").split() for words in _QUOTED.findall(claim)]
    sought = [" ".join(words) for words in quoted if words]
    return [e for e in leading if any(s in " ".join(e.quote.split()) for s in sought)] or leading


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(set(filter(None, names)), key=len, reverse=True)
    return "|".join(map(re.escape, longest_first)) or "(?!)"
