"""What every letter under a reviewed contract has: its address, its citations and its cautions."""

from collections.abc import Sequence
from itertools import groupby

from veridict.deal.names import Likeness, compare_names
from veridict.drafting.facts.commerce.cast import Cast, is_individual
from veridict.drafting.records.brief import Party, Side
from veridict.drafting.records.paper import Words, blank, words
from veridict.drafting.records.room import Contract, Instrument
from veridict.drafting.writing.letters.sheet import Sheet, introduced
from veridict.drafting.writing.phrases import Value, fill, joined, listed
from veridict.results.cells import Evidence
from veridict.results.dates import Life


def short_names(contract: Contract) -> dict[str, str]:
    """Of its two parties, where they are companies."""
    names = [name for name in (contract.sender, contract.counterparty) if name]
    cast = Cast(tuple(Party(name=name, role="", side=Side.OTHER) for name in names), {})
    short = {p.name: cast.short_name(p) for p in cast.parties if not is_individual(p.name)}
    return {name: called for name, called in short.items() if called != name}


def names_in(contract: Contract) -> dict[str, Value]:
    """Each party's full name, its short one, and the words that define that."""
    short = short_names(contract)
    values: dict[str, Value] = {"client_name": contract.sender}
    for slot, name in (("sender", contract.sender), ("counterparty", contract.counterparty)):
        if name:
            values |= {slot: short.get(name, name), f"{slot}_name": name}
            values[f"{slot}_introduced"] = introduced(name, short)
    return values


def address(sheet: Sheet, contract: Contract) -> None:
    """As the notices clause directs. Failing that, the matter file's address is used."""
    terms = contract.notices
    keys = (f"by_{way.replace(' ', '_')}" for way in (terms.methods if terms else ()))
    if said := joined((sheet.say(key) for key in keys if sheet.has(key)), " or "):
        sheet.lines(sheet.say("by", methods=said))
    else:
        sheet.lines("delivery")
    name = contract.counterparty
    place = (terms and terms.address) or given_address(sheet, name)
    place = place and place.removeprefix(name or "").strip(" ,")
    sheet.lines(
        fill("{counterparty}", counterparty=name),
        fill("{address_for_notices}", address_for_notices=place or None),
    )


def given_address(sheet: Sheet, name: str | None) -> str | None:
    alike = (
        p for p in sheet.brief.parties if compare_names(p.name, name or "") > Likeness.DIFFERENT
    )
    return next((party.address for party in alike), None)


def identified(sheet: Sheet, contract: Contract) -> Words:
    """Its title, date and amendments."""
    base, *later = contract.instruments
    amending = (p.model_copy(update={"label": _with_article(p.label)}) for p in later if p.amends)
    amendments = joined((_dated(sheet, paper) for paper in amending), " and ")
    named = _dated(sheet, base)
    return sheet.say("as_amended", contract=named, amendments=amendments) if amendments else named


def place_of(sheet: Sheet, contract: Contract, evidence: Evidence, agreement: Words) -> Words:
    """Such as "Section 2 of Amendment No. 1"."""
    paper = next((p for p in contract.instruments[1:] if p.path == evidence.path), None)
    name = agreement if paper is None else words(_with_article(paper.label))
    number = evidence.section
    if not number:
        return name
    is_named = number.partition(" ")[0].isalpha() and " " in number
    return sheet.say("part_of" if is_named else "section_of", section=number, paper=name)


def quote_terms(
    sheet: Sheet, contract: Contract, quotes: Sequence[Evidence], agreement: Words
) -> None:
    for _, run in groupby(dict.fromkeys(quotes), lambda quote: (quote.path, quote.section)):
        some = list(run)
        sheet.write(sheet.say("provides", term=place_of(sheet, contract, some[0], agreement)))
        sheet.quote(*some)


def given_under(sheet: Sheet, contract: Contract, agreement: Words) -> Words:
    if not (contract.notices and contract.notices.evidence):
        return ()
    return sheet.say(
        "given_under", term=place_of(sheet, contract, contract.notices.evidence[0], agreement)
    )


def copy_to(sheet: Sheet, contract: Contract) -> None:
    terms = contract.notices
    if terms and (terms.copy_to or any("copy" in q.quote.lower() for q in terms.evidence)):
        recipient = terms.copy_to or blank("the copy that the notices clause requires")
        sheet.lines(sheet.say("copy_to", recipient=recipient))


def caution(sheet: Sheet, contract: Contract) -> None:
    title = contract.title
    if contract.notices is None:
        sheet.note("no_notices_clause", title=title)
    else:
        sheet.note("notices_clause", contract.notices.evidence, title=title)
    if contract.gaps:
        sheet.note("gaps", title=title, gaps=listed(gap.rstrip(".") for gap in contract.gaps))
    if contract.term.status in (Life.EXPIRED, Life.TERMINATED):
        sheet.note("ended", contract.term.evidence, blocking=True, title=title)


def _dated(sheet: Sheet, paper: Instrument) -> Words:
    if paper.dated is None:
        return words(paper.label)
    return sheet.say("paper_dated", paper=paper.label, day=paper.dated)


def _with_article(label: str) -> str:
    return label if any(letter.isdigit() for letter in label) else f"the {label}"
