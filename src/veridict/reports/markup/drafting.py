"""Fits the library's fallback wording to a contract, a sentence at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Entry, Library, phrases
from veridict.analysis.agents.records import Deviation, DeviationType
from veridict.analysis.findings import State
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span
from veridict.reports.markup.selection import name_of
from veridict.reports.markup.wording import wording

_LONGEST_STRUCK = 600
_LONGEST_LIST = 30
_SAME_POINT = 0.5
_LEAST_ALIKE = 0.4
_CLOSERS = "\"”’'"
_DOES_MORE = re.compile(
    r"[;:\t\[]|\((?:[a-z]|[ivx]+)\)\s|,\s(?:but|and\sany)\b"
    r"|\b(?:except|save|provided,?\s(?:that|however)|waived?|amend|modif(?:y|ied))\b",
    re.IGNORECASE,
)
"""Limbs, provisos, redacted words, or a point of boilerplate made in the same breath."""
_RUNS_ON = re.compile(r"(?:[:;,]|\band|\bor)\s*$")
_COMMON_OPENING = re.compile(
    r"(?:A|After|All|Any|During|Each|Either|If|Neither|No|Not|The|These|This)\b"
)


@dataclass(frozen=True, slots=True)
class Proposal:
    """One sentence of the contract, and what is to stand in its place."""

    span: Span
    old: str
    new: str
    comment: str


def propose(
    case: Case, deviations: Mapping[str, Sequence[Deviation]], library: Library
) -> list[Proposal]:
    """In reading order, and at most one for each sentence."""
    drafts = [
        draft
        for key, found in deviations.items()
        for draft in _Drafter(case, library.entries[key], found).drafts()
    ]
    merged: dict[Span, Proposal] = {}
    for draft in sorted(drafts, key=lambda d: (d.span, d.new.startswith(d.old))):
        first = merged.setdefault(draft.span, draft)
        if first is not draft:
            new = f"{first.new} {draft.new.removeprefix(draft.old).strip()}".strip()
            merged[draft.span] = replace(
                first, new=new, comment=f"{first.comment}\n{draft.comment}"
            )
    return list(merged.values())


class _Drafter:
    def __init__(self, case: Case, entry: Entry, deviations: Sequence[Deviation]) -> None:
        self._case, self._entry, self._deviations = case, entry, deviations
        text = self._text = deviations[0].fallback_language or ""
        self._fallback = [text[s.start : s.end] for s in sentences(text, Span(0, len(text)))]

    def drafts(self) -> Iterator[Proposal]:
        additions = {deviation: self._safeguard(deviation) for deviation in self._deviations}
        struck = sorted({self._sentence(d) for d, added in additions.items() if not added})
        needed = {sentence for added in additions.values() for sentence in added}
        if not struck:
            added = " ".join(sentence for sentence in self._fallback if sentence in needed)
            yield self._after(self._sentence(self._deviations[0]), added, wording().added)
            return
        for span, new in self._shared_out(struck, needed).items():
            if self._stands_alone(span):
                yield self._proposal(span, " ".join(new), wording().replaced)
            elif new:
                yield self._after(span, _overriding(" ".join(new)), wording().overriding)

    def _safeguard(self, deviation: Deviation) -> list[str]:
        """The sentences that supply what is missing, if they can stand beside the present one."""
        if deviation.deviation_type is not DeviationType.MISSING_SAFEGUARD:
            return []
        position = self._entry.positions[deviation.feature.partition(".")[2]]
        found = [s for s in self._fallback if phrases.occurs(position.lacks, phrases.folded(s))]
        restates = any(phrases.occurs(position.says, phrases.folded(s)) for s in found)
        return [] if restates else found

    def _shared_out(self, struck: list[Span], needed: set[str]) -> dict[Span, list[str]]:
        """Each sentence goes to the one most like it, unless the clause has made its point."""
        cut, outline = self._case.cut, self._case.outline
        clauses = (outline.clause_at(span.start) for span in struck)
        parents = {c if c.parent is None else outline.clauses[c.parent] for c in clauses}
        kept = [cut(s) for c in parents for s in self._sentences(c.extent) if s not in struck]
        needed = needed | {max(self._fallback, key=lambda s: _share(s, cut(x))) for x in struck}
        shares: dict[Span, list[str]] = {span: [] for span in struck}
        for new in self._fallback:
            if new in needed or all(_share(new, other) < _SAME_POINT for other in kept):
                shares[max(struck, key=lambda span: _share(new, cut(span)))].append(new)
        return shares

    def _sentence(self, deviation: Deviation) -> Span:
        found = self._sentences(deviation.span)
        return max(
            found, key=lambda s: _share(self._text, self._case.cut(s)), default=deviation.span
        )

    def _sentences(self, span: Span) -> list[Span]:
        outline = self._case.outline
        first, last = outline.clause_at(span.start), outline.clause_at(span.end - 1)
        clauses = outline.clauses[first.index : last.index + 1]
        found = (s for clause in clauses for s in self._case.sentences(clause) if s.overlaps(span))
        return [Span(s.start, s.start + len(self._case.cut(s).rstrip(_CLOSERS))) for s in found]

    def _stands_alone(self, span: Span) -> bool:
        """Whether it is a whole sentence that does one thing, and so can be struck out."""
        case, text = self._case, self._case.cut(span)
        clause = case.outline.clause_at(span.start)
        before = case.text[max(0, clause.span.start - 10) : clause.span.start]
        in_list = span.start <= clause.body_start and not clause.title and _RUNS_ON.search(before)
        own = (self._entry.provision, *wording().companions.get(self._entry.provision, ()))
        others = (f for f in case.findings.values() if f.state is State.FOUND)
        quoted = (quote for f in others if f.provision not in own for quote in f.evidence)
        defined = (definition.span for definition in case.outline.definitions)
        return (
            len(text) <= _LONGEST_STRUCK
            and _share(text, self._text) >= _LEAST_ALIKE
            and text[0].isupper()
            and text.endswith(".")
            and not (
                in_list or _DOES_MORE.search(text) or any(map(span.overlaps, (*quoted, *defined)))
            )
        )

    def _after(self, span: Span, added: str, comment: str) -> Proposal:
        """After the full stop, which for a limb of a list is some way on."""
        outline = self._case.outline
        index = outline.clause_at(span.start).index
        reach = Span(span.start, outline.clauses[index : index + _LONGEST_LIST][-1].span.end)
        ended = dropwhile(lambda s: self._case.text[s.end - 1] != ".", self._sentences(reach))
        last = next(ended, span)
        return self._proposal(last, added, comment, keep=True)

    def _proposal(self, span: Span, new: str, comment: str, keep: bool = False) -> Proposal:
        old = " ".join(self._case.cut(span).split())
        new = new.upper() if old.isupper() else new
        new = re.sub(r"(?<=\w)'", "’", new) if "’" in self._case.text else new
        comment += f" {wording().blanks}" if "[" in new else ""
        name = name_of(self._entry.provision)
        return Proposal(span, old, f"{old} {new}" if keep else new, f"{name}. {comment}")


def _overriding(text: str) -> str:
    """A party's name keeps its capital."""
    return wording().override + (
        text[0].lower() + text[1:] if _COMMON_OPENING.match(text) else text
    )


def _share(text: str, other: str) -> float:
    """How many of a text's longer words, by their stems, the other has."""
    mine, theirs = ({w[:5] for w in re.findall(r"\w{5,}", x.lower())} for x in (text, other))
    return len(mine & theirs) / max(len(mine), 1)
