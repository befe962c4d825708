"""Reads the sources into a case file."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date

from veridict.drafting.bundle import Source
from veridict.drafting.facts.cast import Cast, Names
from veridict.drafting.facts.chronology import in_order
from veridict.drafting.facts.classifying import Classified, classify
from veridict.drafting.facts.commerce.dealings import Dealings, read_dealings
from veridict.drafting.facts.commerce.profiles import read_profiles
from veridict.drafting.facts.connecting import with_advances, with_deceit, with_performance
from veridict.drafting.facts.disputes import with_disputes
from veridict.drafting.facts.merging import merge
from veridict.drafting.facts.narrating import Told, narrate
from veridict.drafting.facts.needing import on_need_to_know
from veridict.drafting.facts.pleading import pleaded, read_pleading, with_procedure
from veridict.drafting.facts.queries import queries
from veridict.drafting.facts.scene import accident_kind, occurrence, read_incident, read_place
from veridict.drafting.records.brief import Brief, Confidences, DocumentType
from veridict.drafting.records.common import Provenance
from veridict.drafting.records.facts import CaseFile, Fact, Pleading, SourceKind, Topic
from veridict.drafting.writing.phrases import listed, written_date

_TOOLS = ("source classifier", "restatement rules", "chronology", "damages calculator")
_SUMS = {Topic.PAYMENT, Topic.INVOICE, Topic.LOSS, Topic.FORMATION, Topic.BACKGROUND}


def analyse_sources(
    brief: Brief,
    sources: Sequence[Source],
    confidences: Confidences,
    reviewed: Collection[str] = (),
) -> CaseFile:
    """`reviewed` holds the paths of those that come from a data room."""
    profiles = read_profiles(brief, sources)
    cast = Cast(brief, profiles, sources)
    names = Names({**cast.people, **cast.parties})
    items = [classify(source, cast) for source in sources]
    case = CaseFile(sources=tuple(item.note for item in items), profiles=profiles, facts=())
    dealings = read_dealings(brief, sources, case.sources, reviewed)
    pleading, accident = _latest_complaint(items), accident_kind(items)

    told: list[Told] = []
    for item in items:
        events = narrate(item, cast, confidences, is_accident=accident is not None)
        told += _of_source(list(events), item, pleading, dealings)
    told = with_advances(with_performance(told, dealings.facts), cast)
    told = with_deceit(told, cast, names)
    incident = read_incident(accident, items, [each.fact for each in told]) if accident else None
    told = [*(Told(f, f.day) for f in (*dealings.facts, *occurrence(incident))), *told]
    told.sort(key=lambda each: not case.is_open(each.fact.evidence[0]))
    told = _request_set_apart(merge(told, names), items, brief)
    told = in_order(on_need_to_know(told, items, names, case), case.sources)
    facts, disputes = with_disputes([each.fact for each in told], incident, items, names, case)

    place, county = read_place(items, incident, facts)
    case = CaseFile(
        sources=case.sources,
        profiles=profiles,
        facts=tuple(fact.model_copy(update={"id": f"F{n}"}) for n, fact in enumerate(facts, 1)),
        agreements=dealings.agreements,
        damages=dealings.damages,
        place=place,
        county=county,
        incident=incident,
        pleading=with_procedure(pleading, facts) if pleading else None,
        provenance=Provenance(
            source_documents=tuple(source.path for source in sources),
            tools_used=_TOOLS,
            assumptions=tuple(dict.fromkeys(_assumptions(facts))),
        ),
    )
    unresolved = (*disputes, *dealings.unresolved, *queries(case, told, items, brief))
    return case.model_copy(update={"unresolved": unresolved})


def _latest_complaint(items: Sequence[Classified]) -> Pleading | None:
    complaints = [item for item in items if item.note.kind is SourceKind.PLEADING]
    latest = max(complaints, key=lambda item: item.note.dated or date.min, default=None)
    return read_pleading(latest.source) if latest else None


def _of_source(
    told: Sequence[Told], item: Classified, pleading: Pleading | None, dealings: Dealings
) -> Iterator[Told]:
    """Of a complaint, its allegations. Of the rest, all but the sums that are read or disputed."""
    read = [e for fact in dealings.facts if fact.amount for e in fact.evidence]
    read += [e for doubt in dealings.unresolved if doubt.blocking for e in doubt.evidence[1:]]
    taken = [evidence for evidence in read if evidence.path == item.note.path]
    for each in told:
        at, is_sum = each.fact.evidence[0], each.fact.amount and _SUMS.issuperset(each.fact.topics)
        if item.note.kind is SourceKind.PLEADING:
            if pleading and pleading.path == at.path and (fact := pleaded(each.fact, pleading)):
                yield Told(fact, each.near)
        elif not (is_sum and any(e.start < at.end and at.start < e.end for e in taken)):
            yield each


def _request_set_apart(
    told: Sequence[Told], items: Sequence[Classified], brief: Brief
) -> list[Told]:
    """The request adds a fact only on a topic that no document covers, and only for the lawyer."""
    requests = {item.note.path for item in items if item.source.is_request}
    if len(requests) == len(items):
        return list(told)
    documented = [each.fact for each in told if each.fact.evidence[0].path not in requests]
    covered = {t for fact in documented if fact.outward and not fact.denied for t in fact.topics}
    if brief.document_type is DocumentType.BREACH_NOTICE and Topic.BREACH not in covered:
        # A reviewed contract cannot show its own breach.
        return list(told)
    kept = []
    for each in told:
        # A sum that was read with the dealings has an id already, and none of the request's words.
        if each.fact.evidence[0].path not in requests or each.fact.id:
            kept.append(each)
        elif not (covered | {Topic.BACKGROUND}).issuperset(each.fact.topics):
            kept.append(Told(each.fact.model_copy(update={"outward": False}), each.near))
    return kept


def _assumptions(facts: Sequence[Fact]) -> Iterator[str]:
    for fact in facts:
        if fact.inferred:
            days = listed(map(written_date, fact.inferred))
            yield f"{fact.evidence[0].path} does not give {days} in full. Its context implies it."
