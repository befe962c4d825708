"""What the parties agreed, and what is owed."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from veridict.drafting.bundle import Source
from veridict.drafting.facts.commerce.accounts import read_accounts
from veridict.drafting.facts.commerce.agreements import read_bargains
from veridict.drafting.facts.commerce.auditing import audit_contract_claim, audit_tort_claim
from veridict.drafting.facts.commerce.bargain import Bargain
from veridict.drafting.facts.commerce.damages import damages_of
from veridict.drafting.facts.commerce.debts import reckon_debt
from veridict.drafting.facts.commerce.entries import Entry, Kind, Weight
from veridict.drafting.facts.commerce.forms import read_forms
from veridict.drafting.facts.commerce.injuries import reckon_injury
from veridict.drafting.facts.commerce.losses import reckon_loss
from veridict.drafting.facts.commerce.papers import Paper, papers_of
from veridict.drafting.facts.commerce.passages import Passage
from veridict.drafting.facts.commerce.pricing import Pricing, read_pricing
from veridict.drafting.facts.commerce.prose import differences, read_prose
from veridict.drafting.facts.commerce.reckoning import Reckoning
from veridict.drafting.facts.commerce.tally import Tally
from veridict.drafting.facts.commerce.telling import tell_account, tell_bargain
from veridict.drafting.facts.commerce.words import says
from veridict.drafting.records.brief import Brief, Side
from veridict.drafting.records.common import Unresolved
from veridict.drafting.records.facts import (
    Agreement,
    Damages,
    Fact,
    Shelter,
    SourceKind,
    SourceNote,
    Standing,
)
from veridict.results.cells import Record

_MOST_ENTRIES = 2000


class Dealings(Record):
    agreements: tuple[Agreement, ...] = ()
    damages: Damages = Damages()
    """What the respondent's side owes the claimant's."""
    facts: tuple[Fact, ...] = ()
    unresolved: tuple[Unresolved, ...] = ()


def read_dealings(
    brief: Brief,
    sources: Sequence[Source],
    notes: Sequence[SourceNote],
    reviewed: Collection[str] = (),
) -> Dealings:
    """`reviewed` holds the paths of a room's contract. It is running, and may have been amended,
    so its price is no debt and its terms date none: only the other sources show what is owed."""
    every = papers_of(brief, sources, notes)
    papers = [p for p in every if not (reviewed and (p.is_contract or p.source.path in reviewed))]
    sides = [party for side in (Side.CLAIMANT, Side.RESPONDENT) for party in brief.on(side)[:1]]
    doubts: list[Unresolved] = []
    tabulated: set[Passage] = set()
    entries = list(
        dict.fromkeys(
            entry
            for paper in papers
            for entry in _entries(paper, doubts, tabulated)
            if entry.amount or entry.kind is Kind.BOUNCED
        )
    )
    bargains = read_bargains(every, entries)
    if reviewed:
        bargains = [replace(bargain, pricing=Pricing()) for bargain in bargains]
    agreements = tuple(bargain.agreement for bargain in bargains)
    facts = [fact for bargain in bargains for fact in tell_bargain(bargain, sides)]
    if reason := _why_not_added(papers, entries):
        doubts.append(
            Unresolved(text=f"{reason} Work out the damages and add them.", blocking=True)
        )
        return Dealings(
            agreements=agreements, facts=_numbered(facts, papers), unresolved=tuple(doubts)
        )
    is_injury = _is_injury(papers, entries, bargains)
    reckoning = (
        reckon_injury(papers, entries) if is_injury else _reckon(brief, papers, entries, bargains)
    )
    reckoning.tabulated = tabulated
    damages = damages_of(reckoning, next(iter(agreements), None), brief.dated)
    if damages.total is None and not damages.items and (entries or (bargains and not reviewed)):
        text = (
            "The amount owed could not be worked out. Add the invoices or a statement of account."
        )
        is_ours = brief.client.side is Side.CLAIMANT and not is_injury
        doubts.append(Unresolved(text=text, blocking=is_ours))
    if len(sides) == 2:
        facts += tell_account(reckoning, *sides)
    doubts += reckoning.doubts
    if damages.total is not None:
        tally = Tally(damages, reckoning, papers, entries, bargains)
        is_tort = is_injury or not (agreements or tally.is_debt)
        doubts += audit_tort_claim(tally) if is_tort else audit_contract_claim(tally)
    return Dealings(
        agreements=agreements,
        damages=damages,
        facts=_numbered(facts, papers),
        unresolved=tuple(dict.fromkeys(doubts)),
    )


def _entries(paper: Paper, doubts: list[Unresolved], tabulated: set[Passage]) -> Iterator[Entry]:
    if paper.is_contract and paper.is_anothers:
        if price := read_pricing(paper.passages).price:
            kind = (
                Kind.REPAIR
                if says("repair", paper.text) and not says("cover", paper.text)
                else Kind.COVER
            )
            yield replace(
                price,
                kind=kind,
                day=paper.dated,
                due=None,
                is_estimate=says("only_offered", paper.heading or ""),
            )
        return
    if paper.is_contract:
        acknowledged = (e for e in read_prose(paper, set()) if e.kind is Kind.PAYMENT)
        for entry in acknowledged:
            words = entry.evidence[0].quote
            if says("acknowledged", words) and "security deposit" not in words.lower():
                yield entry
        if re.search(
            r"(?i)amend|addendum", paper.heading or paper.source.facts.title or ""
        ) and not says("new_price", paper.text):
            yield from differences(paper)
        return
    forms = read_forms(paper)
    doubts += forms.doubts
    yield from forms.entries
    rows = dict(read_accounts(paper, forms.used))
    yield from (entry for found in rows.values() for entry in found)
    tabulated.update(forms.used, rows)
    yield from read_prose(paper, tabulated)


def _why_not_added(papers: Sequence[Paper], entries: Sequence[Entry]) -> str | None:
    if len(entries) > _MOST_ENTRIES:
        return f"The sources hold more than {_MOST_ENTRIES:,} sums, too many to add up safely."
    quoted = {(e.path, e.start) for entry in entries for e in entry.evidence}
    for paper in papers:
        for passage in paper.passages:
            is_used = paper.is_contract or (paper.source.path, passage.span.start) in quoted
            if is_used and any(each.currency != "USD" for each in passage.sums):
                return (
                    f"{paper.source.path} has sums that are not in US dollars, "
                    "which are not converted."
                )
    return None


def _is_injury(
    papers: Sequence[Paper], entries: Sequence[Entry], bargains: Sequence[Bargain]
) -> bool:
    is_commercial = bool(bargains and not bargains[0].agreement.title.islower()) or any(
        e.kind is Kind.INVOICE and e.payer and e.payer.side is Side.RESPONDENT for e in entries
    )
    is_hurt = any(p.note.kind is SourceKind.MEDICAL or says("injured", p.text) for p in papers)
    return is_hurt and not is_commercial


def _reckon(
    brief: Brief, papers: Sequence[Paper], entries: Sequence[Entry], bargains: Sequence[Bargain]
) -> Reckoning:
    bargain = bargains[0] if bargains else None
    billed = [e.payer for e in entries if e.kind is Kind.INVOICE and e.payer]
    votes = [(bargain.payer if bargain else None, 5), *((payer, 2) for payer in billed)]
    votes += [(e.payer, 1) for e in entries if e.kind in (Kind.PAYMENT, Kind.TOTAL_PAID)]
    votes += [(party, 2) for party in brief.parties if says("payer_role", party.role)]
    lead = sum(n if party.side is Side.CLAIMANT else -n for party, n in votes if party)
    is_billing = any(
        e.kind in (Kind.INVOICE, Kind.CHARGE) and e.weight > Weight.PROSE for e in entries
    )
    has_spent = any(entry.kind in (Kind.COVER, Kind.REPAIR) for entry in entries)
    if lead > 0 or (lead == 0 and has_spent and not is_billing):
        return reckon_loss(papers, entries, bargain)
    return reckon_debt(papers, entries, bargains)


def _numbered(facts: Sequence[Fact], papers: Sequence[Paper]) -> tuple[Fact, ...]:
    """What only the client or a pleading says is alleged, not documented."""
    told = {
        paper.source.path
        for paper in papers
        if paper.source.is_request
        or paper.note.shelter is not Shelter.NONE
        or paper.note.kind is SourceKind.PLEADING
    }
    return tuple(
        fact.model_copy(
            update={
                "id": f"D{number}",
                "standing": Standing.ALLEGED
                if fact.evidence[0].path in told and all(e.path in told for e in fact.evidence)
                else fact.standing,
            }
        )
        for number, fact in enumerate(facts, start=1)
    )
