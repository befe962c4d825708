"""A notice of breach or of non-renewal, under the contract's own terms."""

from datetime import date

from veridict.analysis.particulars.durations.records import Length
from veridict.analysis.terms.quantities.periods import Unit
from veridict.deal.dates.arithmetic import parse_length, shift
from veridict.deal.dates.notices import receipt_of
from veridict.drafting.records.facts import CaseFile, Topic
from veridict.drafting.records.paper import Words
from veridict.drafting.records.room import Contract, Default, Renewal
from veridict.drafting.writing.letters import addressing
from veridict.drafting.writing.letters.itemising import itemise
from veridict.drafting.writing.letters.narrating import narrate, worth_telling
from veridict.drafting.writing.letters.sheet import Sheet
from veridict.drafting.writing.phrases import joined, listed, money


def write_breach_notice(
    sheet: Sheet, contract: Contract, default: Default, case: CaseFile
) -> Words:
    agreement = _open(sheet, contract, "breach")
    sheet.head("breach")
    addressing.quote_terms(sheet, contract, default.duties, agreement)
    if not default.duties:
        sheet.write("no_duty")
    own = {paper.path for paper in contract.instruments}
    facts = [
        fact
        for fact in worth_telling(case.facts, case.damages)
        if own.isdisjoint(quote.path for quote in fact.evidence)
        and fact.topics[0] not in (Topic.FORMATION, Topic.OBLIGATION)
    ]
    narrate(sheet, facts, addressing.short_names(contract))
    if not facts:
        sheet.write("no_facts")
        sheet.note("no_facts", blocking=True)
    damages = case.damages
    owed = damages.total if default.is_for_payment else None
    if owed and owed > 0:
        sheet.values["amount_overdue"] = money(owed, damages.currency)
        if damages.items[1:]:
            itemise(sheet, damages, "balance")
    elif len(sums := {f.amount for f in facts if f.amount and Topic.BREACH in f.topics}) == 1:
        sheet.values["amount_overdue"] = money(sums.pop(), damages.currency)
    elif default.is_for_payment:
        sheet.note("no_amount", blocking=True)
    places = dict.fromkeys(
        addressing.place_of(sheet, contract, q, agreement) for q in default.duties
    )
    is_material = default.remedy and "material" in default.remedy.quote.lower()
    in_breach = sheet.say("in_breach", term=joined(places, " and ") or agreement)
    sheet.write(in_breach, "material" if is_material else "")
    if is_material and default.remedy:
        sheet.note("called_material", [default.remedy])
    _require_cure(sheet, contract, default, agreement)
    _caution_on_breach(sheet, default)
    return _close(sheet, contract, "breach")


def write_non_renewal(sheet: Sheet, contract: Contract, renewal: Renewal) -> Words:
    agreement = _open(sheet, contract, "non_renewal")
    addressing.quote_terms(sheet, contract, renewal.clause or contract.term.evidence[:1], agreement)
    expiry, length = contract.term.expiry, parse_length(renewal.notice)
    sheet.values["end_of_term"] = expiry
    if not (contract.term.renews or renewal.deadline):
        sheet.note("does_not_renew", contract.term.evidence, blocking=True)
        sheet.write("will_not_renew", "ends")
    elif not (expiry and length):
        sheet.note("no_deadline", renewal.clause, blocking=True)
        sheet.write("will_not_renew", "ends")
    else:
        due = sheet.count("notice_working", expiry, length, -1)
        sheet.values |= {"due": due, "period": str(length)}
        if _is_in_time(sheet, renewal, due):
            sheet.write("will_not_renew", "ends", "in_time")
        else:
            sheet.write("will_not_renew", "ends_when_it_can")
    if not renewal.is_ours:
        sheet.note("not_our_notice", renewal.clause, blocking=True)
    sheet.write("performs_until_end", "confirm_receipt")
    return _close(sheet, contract, "non_renewal")


def _open(sheet: Sheet, contract: Contract, kind: str) -> Words:
    """Gives what the letter calls the agreement."""
    sheet.values |= {"title": contract.title, "agreement": "Agreement"}
    agreement = sheet.say("the", name="Agreement")
    sheet.firm_letterhead()
    addressing.address(sheet, contract)
    sheet.subject(sheet.say(f"re_{kind}"), sheet.say("dear_unknown"))
    sheet.write(
        sheet.say("we_represent", contract=addressing.identified(sheet, contract)),
        f"this_is_{kind}",
        addressing.given_under(sheet, contract, agreement),
    )
    return agreement


def _close(sheet: Sheet, contract: Contract, kind: str) -> Words:
    sheet.write("reservation")
    sheet.sign_as_counsel()
    addressing.copy_to(sheet, contract)
    addressing.caution(sheet, contract)
    return sheet.say(f"{kind}_title")


def _require_cure(sheet: Sheet, contract: Contract, default: Default, agreement: Words) -> None:
    """The contract's period stands, unless the request allows a longer one."""
    sheet.head("cure")
    remedy = default.remedy if default.is_ours else None
    length = parse_length(default.cure) if remedy else None
    asked = sheet.brief.instructions
    if asked.days_to_comply:
        wanted = Length(
            asked.days_to_comply, Unit.BUSINESS_DAYS if asked.business_days else Unit.DAYS
        )
        if length and shift(sheet.brief.today, wanted) < shift(sheet.brief.today, length):
            sheet.note("cure_kept", period=str(length))
        else:
            length = wanted
    if remedy:
        addressing.quote_terms(sheet, contract, [remedy], agreement)
    sheet.write(
        sheet.say(
            "cure_by_paying" if default.is_for_payment else "cure",
            cure_period=str(length) if length else None,
        ),
        _last_day_to_cure(sheet, contract, length) if length else (),
        "or_terminate" if remedy else "or_remedies",
    )


def _last_day_to_cure(sheet: Sheet, contract: Contract, length: Length) -> Words:
    received, terms = sheet.brief.dated, contract.notices
    if received is None:
        return ()
    if terms and (delay := receipt_of(terms)):
        received = sheet.count("receipt_working", received, delay)
    last = sheet.count("cure_working", received, length)
    return sheet.say("cure_ends", received=received, last=last)


def _caution_on_breach(sheet: Sheet, default: Default) -> None:
    if not default.duties:
        sheet.note("no_duty", blocking=True)
    elif not default.is_named:
        sheet.note("duty_matched", default.duties, blocking=not default.is_for_payment)
    if default.unknown_sections:
        sheet.note("no_such_section", blocking=True, sections=listed(default.unknown_sections))
    if default.remedy is None:
        sheet.note("no_remedy")
    elif not default.is_ours:
        sheet.note("not_our_remedy", [default.remedy], blocking=True)
    elif default.has_other_periods:
        sheet.note("other_periods", [default.remedy])


def _is_in_time(sheet: Sheet, renewal: Renewal, due: date) -> bool:
    """Judged on the letter's date, or else today."""
    today, key = sheet.brief.today, renewal.deadline
    if due < today:
        sheet.note(
            "missed", renewal.clause, blocking=True, silence=(key and key.result_of_silence) or ""
        )
        return False
    if key is None or key.date != due:
        sheet.note("deadline_differs", renewal.clause, blocking=True)
        return False
    if key.window_opens and today < key.window_opens:
        sheet.note("too_early", renewal.clause, blocking=True, day=key.window_opens)
    send_by = key.send_by or due
    sheet.note(
        "too_close" if send_by < today else "deadline", blocking=send_by < today, day=send_by
    )
    if not key.settled:
        sheet.note("deadline_unsettled", renewal.clause, blocking=True, why=key.calculation)
    return True
