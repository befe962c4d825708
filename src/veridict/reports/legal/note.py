"""The review note: what the lawyer must do before the draft goes out. It is for us alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from veridict.drafting.records.authorities import Origin
from veridict.drafting.records.brief import Brief
from veridict.drafting.records.checks import Checked
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.doctrine import Analysis, Research
from veridict.drafting.records.facts import CaseFile
from veridict.drafting.records.paper import (
    Block,
    Face,
    Fields,
    Grid,
    Heading,
    Layout,
    Lines,
    Paper,
    Paragraph,
    Run,
    words,
)
from veridict.drafting.records.progress import Artifacts
from veridict.drafting.records.strategy import Strategy
from veridict.reports.wording import counted, opening
from veridict.results.cells import Evidence

LEGEND = "Privileged and confidential. Attorney work product. Do not send or file."
_QUOTE_LENGTH = 400
NOT_CHECKED = (
    "Code checks only that a text exists and that a quote matches it. Whether each "
    "authority supports the point, and whether it is still good law, was not checked."
)


class Section(StrEnum):
    STOPPED = "Why the run stopped"
    BLOCKERS = "Settle before it goes out"
    BLANKS = "Blanks to fill"
    CHECKS = "Also check"
    CITATIONS = "Citations"
    RESEARCH = "Research"
    ELEMENTS = "Elements and evidence"
    WORKINGS = "Sums and dates"
    STRATEGY = "Strategy"
    FACTS = "Facts and their sources"


def review_note(brief: Brief, made: Artifacts) -> Paper:
    blockers = [item for item in made.unresolved if item.blocking]
    sections: dict[Section, Iterable[Block]] = {
        Section.STOPPED: _listed(made.missing),
        Section.BLOCKERS: _points(blockers),
        Section.BLANKS: _blanks(made.assembly.checked) if made.assembly else (),
        Section.CHECKS: _points([item for item in made.unresolved if not item.blocking]),
        Section.CITATIONS: _citations(made.assembly.checked) if made.assembly else (),
        Section.RESEARCH: _research(made.research) if made.research else (),
        Section.ELEMENTS: _elements(made.analysis) if made.analysis else (),
        Section.WORKINGS: _workings(made),
        Section.STRATEGY: _strategy(made.strategy) if made.strategy else (),
        Section.FACTS: _facts(made.case) if made.case else (),
    }
    blocks = list(_head(brief, made, len(blockers)))
    for title, content in sections.items():
        if body := list(content):
            blocks += [Heading(text=words(title.value)), *body]
    return Paper(title="Review note", layout=Layout.MEMORANDUM, blocks=tuple(blocks))


def _head(brief: Brief, made: Artifacts, blockers: int) -> Iterator[Block]:
    title = words(Run(text="REVIEW NOTE", face=Face.BOLD))
    yield Lines(lines=(title, words(LEGEND)), place="center")
    state = "No draft was written."
    if made.assembly and not made.missing:
        blanks = len({blank.wanted for blank in made.assembly.checked.blanks})
        state = (
            f"A draft for a lawyer to finish, with {counted(blockers, 'point')} to settle "
            f"and {counted(blanks, 'blank')} to fill."
        )
    kind = brief.document_type.replace("_", " ").capitalize()
    rows = {"Client": brief.client.name, "Document": kind, "State": state}
    yield Fields(rows=tuple((label, words(text)) for label, text in rows.items()))


def _points(items: Sequence[Unresolved]) -> Iterator[Block]:
    for number, item in enumerate(items, start=1):
        yield Paragraph(text=words(item.text), label=f"{number}.")
        for evidence in item.evidence:
            yield Paragraph(text=words(_quoted(evidence)), quotation=True)


def _blanks(checked: Checked) -> Iterator[Block]:
    places = defaultdict[str, dict[str, None]](dict)
    for blank in checked.blanks:
        places[blank.wanted][blank.where] = None
    yield from _grid(("What is needed", "Where"), ((w, _few(list(at))) for w, at in places.items()))


def _few(places: Sequence[str]) -> str:
    return "; ".join(places) if len(places) <= 2 else f"{places[0]}, and elsewhere"


def _citations(checked: Checked) -> Iterator[Block]:
    if checked.citations:
        yield _said(NOT_CHECKED)
    rows = (
        (c.cite, c.found.value, c.quoted.value, c.note or (_place(c.text) if c.text else ""))
        for c in sorted(checked.citations, key=lambda c: not c.needs_a_look)
    )
    yield from _grid(("Citation", "Text", "Quote", "Note"), rows)


def _research(research: Research) -> Iterator[Block]:
    yield from _listed(research.searches)
    packed = [a for a in research.authorities if a.origin is Origin.PACK]
    contrary = ((a.cite, a.holding, a.state.found.value) for a in packed if a.contrary)
    yield from _grid(("Contrary authority", "The pack's statement of it", "Text"), contrary)
    leads = (
        (a.cite, f"“{opening(a.holding, _QUOTE_LENGTH)}”", "Against" if a.contrary else "For")
        for a in research.authorities
        if a not in packed
    )
    yield from _grid(("Lead, not yet read", "Words found", "Sought"), leads)


def _elements(analysis: Analysis) -> Iterator[Block]:
    for applied in analysis.issues:
        yield Heading(text=words(f"{applied.issue.title} ({applied.strength})"), level=2)
        rows = ((row.element, row.proof.value, ", ".join(row.facts)) for row in applied.rows)
        yield from _grid(("Element", "Proof", "Facts"), rows)


def _workings(made: Artifacts) -> Iterator[Block]:
    limits = [a.limitation for a in made.analysis.issues if a.limitation] if made.analysis else []
    workings = (
        *(made.case.damages.workings if made.case else ()),
        *(working for limit in limits for working in limit.workings),
        *(made.analysis.deadlines if made.analysis else ()),
        *(made.assembly.composed.workings if made.assembly else ()),
    )
    yield from _grid(("What", "How"), dict.fromkeys((w.label, w.shown) for w in workings))


def _strategy(strategy: Strategy) -> Iterator[Block]:
    positions = ((working.label, working.shown) for _, working in strategy.positions if working)
    yield from _grid(("Position", "How it is derived"), positions)
    for title, items in (
        ("Assumptions", strategy.provenance.assumptions),
        ("Actions", strategy.recommended_actions),
        ("Risks", strategy.risks),
    ):
        if items:
            yield Heading(text=words(title), level=2)
            yield from _listed(items)
    yield Heading(text=words("Summary for the client"), level=2)
    yield _said(strategy.client_safe_summary)


def _facts(case: CaseFile) -> Iterator[Block]:
    rows = (
        (
            fact.id,
            f"{fact.statement} ({fact.standing}{'' if fact.outward else '; kept back'})",
            " ".join(map(_quoted, fact.evidence[:2])),
        )
        for fact in case.facts
    )
    yield from _grid(("No.", "Fact", "Source"), rows)


def _grid(header: tuple[str, ...], rows: Iterable[Sequence[str]]) -> Iterator[Block]:
    if cells := tuple(tuple(map(words, row)) for row in rows):
        yield Grid(header=header, rows=cells)


def _listed(items: Iterable[str]) -> Iterator[Block]:
    return (Paragraph(text=words(item), label="•") for item in items)


def _said(text: str) -> Paragraph:
    return Paragraph(text=words(text))


def _quoted(evidence: Evidence) -> str:
    return f"“{opening(evidence.quote, _QUOTE_LENGTH)}” ({_place(evidence)})"


def _place(evidence: Evidence) -> str:
    section = f", section {evidence.section}" if evidence.section else ""
    return f"{evidence.path}{section}{f', page {evidence.page}' if evidence.page else ''}"
