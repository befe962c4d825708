"""Letters under the contracts of a reviewed room."""

import json
from dataclasses import replace
from datetime import date
from functools import cache

import pytest

import veridict
from tests.support.desk import SIGNED, TARGET, Desk
from tests.support.matters import bundle_of, commission, made
from veridict.drafting.bundle import source_of
from veridict.drafting.checking.allowing import bundle_for
from veridict.drafting.room.choosing import family_named
from veridict.drafting.room.merging import room_of, with_counterparty
from veridict.drafting.writing.letters.addressing import short_names
from veridict.drafting.writing.letters.merged import write_room_letters
from veridict.errors import InputError
from veridict.results.positions import Structure

PELLWICK, TARNWICK = "Pellwick Foods Inc.", "Tarnwick Mills Ltd"
CONSENT = "Supplier shall not undergo a change of control without Customer's prior written consent."
NOTICE = (
    "Supplier shall notify Customer in writing within thirty (30) days after any change of "
    "control of Supplier."
)


def agreement(customer, control, title="SERVICES AGREEMENT"):
    sections = (
        "Fees. Customer shall pay each invoice within thirty (30) days after its date.",
        "Insurance. Customer shall maintain cargo insurance for the equipment at its sites.",
        "Term. The initial term of this Agreement ends on June 30, 2027. This Agreement renews "
        "automatically for successive terms of twelve (12) months unless either party gives "
        "written notice of non-renewal at least ninety (90) days before the term ends.",
        "Termination. Customer or Supplier may terminate this Agreement if the other fails to pay "
        "within ten (10) days after notice, or fails to cure any other material breach within "
        "forty-five (45) days after written notice.",
        f"Change of Control. {control}",
        "Notices. Notices must be in writing and sent by certified mail, and are deemed received "
        "three (3) days after mailing.\n\n"
        "If to Customer: 12 Sample Street, Dover, Delaware 19901\n\n"
        "If to Supplier: 9 Example Road, Reno, Nevada 89501",
        "Governing Law. This Agreement is governed by the laws of the State of Delaware.",
    )
    preamble = (
        f'This Agreement is made on March 3, 2025 between {customer} ("Customer") and '
        f'{TARGET} ("Supplier").'
    )
    numbered = (f"{number}. {section}" for number, section in enumerate(sections, start=1))
    return "\n\n".join((title, preamble, *numbered, SIGNED))


FILES = {
    "pellwick/services.txt": agreement(PELLWICK, CONSENT),
    "pellwick/amendment.txt": (
        "AMENDMENT NO. 1 TO SERVICES AGREEMENT\n\n"
        f'This Amendment No. 1 is made on June 1, 2025 between {PELLWICK} ("Customer") and '
        f'{TARGET} ("Supplier"), and amends the Services Agreement between them dated March 3, '
        '2025 (the "Agreement").\n\n1. Section 1 of the Agreement is deleted in its entirety and '
        'replaced with the following: "1. Fees. Customer shall pay each invoice within fifteen '
        f'(15) days after its date."\n\n{SIGNED}'
    ),
    "pellwick/supply.txt": agreement(PELLWICK, CONSENT, "SUPPLY AGREEMENT"),
    "tarnwick.txt": agreement(TARNWICK, NOTICE),
}


@cache
def reviewed(structure="stock_purchase"):
    return Desk(FILES, structure).review


def matter(summary, **more):
    parties = [{"name": TARGET, "role": "supplier"}]
    given = {"jurisdiction": "Delaware", "client": TARGET, "parties": parties, "workspace": "room"}
    return given | {"summary": summary, "date": date(2027, 1, 20)} | more


@cache
def read(path):
    return source_of(path, FILES[path].encode())


def job_for(summary, *contracts, review=None, **more):
    job = commission(matter(summary, **more))
    room = room_of(review or reviewed(), contracts, job.brief, summary, read)
    sources = [*map(read, room.paths), *job.sources]
    return replace(job, brief=with_counterparty(job.brief, room), room=room, sources=sources)


def drafted(*arguments, **options):
    job = job_for(*arguments, **options)
    return write_room_letters(bundle_for(bundle_of(job)), job.packs)


def letter(*arguments, **options):
    """Its text, and its blockers."""
    composed = drafted(*arguments, **options)
    blockers = " ".join(note.text for note in composed.unresolved if note.blocking)
    return composed.paper.full_text, blockers


def test_each_counterparty_gets_one_letter_that_names_no_other():
    composed = drafted("Prepare the consent requests and notices.")
    request, notice = (paper.full_text for paper in composed.companions)

    assert request.count(CONSENT) == 2
    assert "Section 5 of the Supply Agreement provides" in request
    assert "as amended by Amendment No. 1 dated June 1, 2025" in request
    assert "Pellwick consents to the Transaction" in request
    assert "By registered or certified mail\n\nPellwick Foods Inc.\n12 Sample Street" in request
    assert NOTICE in notice
    assert "closed on [closing date]" in notice
    assert "Tarnwick" not in request
    assert "Pellwick" not in notice
    assert composed.paper.full_text == f"{request}\n\n{notice}"


def test_a_contract_that_needs_another_kind_of_letter_is_named_in_the_note():
    composed = drafted("Prepare the consent requests.")

    assert "Tarnwick" not in composed.paper.full_text
    assert any(TARNWICK in note.text for note in composed.unresolved)


@pytest.mark.parametrize("structure", Structure)
def test_the_letter_describes_each_structure(structure):
    job = job_for("Prepare the consent requests.")
    deal = job.room.transaction.model_copy(update={"structure": structure, "buyer": "Alder Inc."})
    job = replace(job, room=job.room.model_copy(update={"transaction": deal}))

    text = write_room_letters(bundle_for(bundle_of(job)), job.packs).paper.full_text

    assert {
        Structure.STOCK_PURCHASE: "Alder Inc. becomes the direct or indirect owner of Quarrendon",
        Structure.ASSET_PURCHASE: "the Agreements are assigned to the buyer",
        Structure.FORWARD_MERGER: "a merger of Quarrendon into Alder Inc. or a subsidiary",
        Structure.REVERSE_TRIANGULAR_MERGER: "a subsidiary of Alder Inc. into Quarrendon, which",
    }[structure] in text


def test_a_lawyer_s_decision_changes_who_is_asked():
    desk = Desk(FILES, "stock_purchase").decide("correct", "tarnwick", "action", to="consent")

    text, _ = letter("Prepare the consent requests.", "Tarnwick", review=desk.review)

    assert "Tarnwick consents to the Transaction" in text


def test_a_row_that_is_not_settled_is_a_blocker():
    family = next(f for f in reviewed().families if "tarnwick.txt" in f.documents)
    steps = tuple(step.model_copy(update={"settled": False}) for step in family.deal.steps)
    family = family.model_copy(update={"deal": family.deal.model_copy(update={"steps": steps})})
    review = reviewed().model_copy(update={"families": (family,)})

    _, blockers = letter("Prepare the deal notices.", review=review)

    assert "Tarnwick: the schedule's row for the Services Agreement is unsettled" in blockers


def test_a_notice_of_nonpayment_quotes_the_amended_term_and_counts_its_own_cure_period():
    summary = (
        "Send a notice of breach. Pellwick has not paid invoice 77 for $4,200. Give it 5 days."
    )

    text, blockers = letter(summary, "pellwick/services.txt")

    assert "within fifteen (15) days after its date" in text
    assert "within thirty (30) days after its date" not in text
    assert "Pellwick has not paid invoice 77 for $4,200." in text
    assert "paying $4,200.00 within 10 days after you receive this notice" in text
    assert "received on January 23, 2027, that period ends on February 2, 2027" in text
    assert "It is given under Section 6 of the Agreement" in text
    assert not blockers


def repriced(summary):
    """Under a contract with a yearly price, which an amendment raises without citing it."""
    files = {
        "services.txt": agreement(PELLWICK, CONSENT).replace(
            "each invoice within", "a fee of $54,000 in advance, within"
        ),
        "amendment.txt": FILES["pellwick/amendment.txt"].partition("1. Section")[0]
        + f"1. The fee is increased to $72,000.\n\n{SIGNED}",
    }
    job = commission(matter(summary))
    papers = {path: source_of(path, text.encode()) for path, text in files.items()}
    room = room_of(Desk(files).review, ["services.txt"], job.brief, summary, papers.get)
    sources = [*papers.values(), *job.sources]
    job = replace(job, brief=with_counterparty(job.brief, room), room=room, sources=sources)
    bundle = bundle_of(job)
    composed = write_room_letters(bundle_for(bundle), job.packs)
    notes = (*bundle.case.unresolved, *composed.unresolved)
    return bundle.case.damages.total, composed.paper.full_text, [n for n in notes if n.blocking]


def test_a_contracts_price_is_never_taken_for_the_sum_overdue():
    told = "Send a notice of breach. Pellwick has not paid the December 2026 invoice of"

    total, text, blockers = repriced(f"{told} $4,200.")
    assert (total, blockers) == (4200, [])
    assert "Pellwick has not paid the December 2026 invoice of $4,200." in text
    assert "The fee is increased to $72,000." in text

    total, text, blockers = repriced(f"{told} £4,200.")
    assert total is None and blockers
    assert "paying [amount overdue]" in text

    assert repriced("Send a notice of non-renewal.")[0] is None
    blockers = repriced("Send a notice of breach under section 2.")[2]
    assert not any("amount owed" in note.text for note in blockers)


def test_a_party_is_not_called_the():
    name = "THE PELLWICK BREWING COMPANY"
    contract = job_for("Send a notice of non-renewal.", "Tarnwick").room.contracts[0]
    assert short_names(contract.model_copy(update={"counterparty": name}))[name] == "PELLWICK"


@pytest.mark.parametrize("breach", ["It broke section 2.", "It let the cargo insurance lapse."])
def test_another_breach_is_found_by_its_number_or_its_words(breach):
    text, _ = letter(f"Send a notice of breach. {breach}", "Tarnwick")

    assert "in breach of Section 2 of the Agreement" in text
    assert "cured within 45 days" in text


def test_a_section_that_the_contract_lacks_is_a_blocker():
    text, blockers = letter("Send a notice of breach under section 19.", "Tarnwick")

    assert "Section [number]" in text
    assert "not found in the contract as it is in force: 19." in blockers
    assert "No fact of the breach was found" in blockers


def test_a_notice_of_non_renewal_is_counted_back_from_the_end_of_the_term():
    text, blockers = letter("Draft a notice of non-renewal.", "TÁRNWICK’s agreement")

    assert "expires on June 30, 2027" in text
    assert "on or before April 1, 2027, which is 90 days before" in text
    assert "missed" not in blockers


def test_a_corrected_notice_period_moves_the_deadline_and_missing_it_is_a_blocker():
    terms = {"notice_days": 180}
    desk = Desk(FILES).decide("correct", "tarnwick", "renewal_term", terms=terms)

    artifacts = made(job_for("Draft a notice of non-renewal.", "Tarnwick", review=desk.review))

    composed = artifacts.assembly.composed
    (missed,) = (note for note in composed.unresolved if "has been missed" in note.text)
    assert missed.blocking
    assert "due by January 1, 2027" in missed.text
    assert "June 30, 2027" not in composed.paper.full_text
    assert artifacts.strategy.risk_level == "high"


@pytest.mark.parametrize(
    ("summary", "contracts", "message"),
    [
        ("Send a notice of breach.", ["Orlune"], "no contract 'Orlune'.*tarnwick.txt"),
        ("Send a notice of breach.", [""], "no contract ''"),
        ("Send a notice of breach.", ["Pellwick"], "several.*services.txt; pellwick/supply.txt"),
        ("Send a notice of breach.", [], "Say which contract"),
        ("Prepare a consent request.", ["Tarnwick"], "no consent under Services Agreement with"),
    ],
)
def test_a_contract_that_is_unknown_unclear_or_unaffected_is_refused(summary, contracts, message):
    with pytest.raises(InputError, match=message):
        drafted(summary, *contracts)


def test_a_stranger_to_the_contract_cannot_give_notice():
    stranger = {"client": "Alder Inc.", "parties": [{"name": "Alder Inc.", "role": "buyer"}]}

    with pytest.raises(InputError, match="not a party to tarnwick"):
        drafted("Send a notice of breach.", "Tarnwick", **stranger)


def test_a_review_with_no_deal_gives_notices_but_no_consent_requests():
    text, _ = letter("Send a notice of breach of section 2.", "Tarnwick", review=reviewed(None))

    assert "Notice of breach of the Services Agreement" in text
    with pytest.raises(InputError, match="has no deal"):
        drafted("Prepare the consent requests.", review=reviewed(None))


def test_a_real_workspace_gives_a_letter_without_the_price_or_the_code_name(tmp_path):
    (tmp_path / "services.txt").write_text(FILES["pellwick/services.txt"])
    (tmp_path / "deal.toml").write_text(
        f'name = "Project Kestrel"\ntarget = "{TARGET}"\nbuyer = "Alder Holdings, Inc."\n'
        'structure = "stock_purchase"\nclosing = 2027-03-31\npurchase_price = 64000000\n'
    )
    given = matter("Prepare the consent requests.", date="2027-01-20")
    (tmp_path / "matter.json").write_text(json.dumps(given))
    room = tmp_path / "room"
    veridict.review(tmp_path / "services.txt", room, deal=tmp_path / "deal.toml", workers=1)

    veridict.draft(tmp_path / "matter.json", tmp_path / "out")

    result = (tmp_path / "out/result.json").read_text("utf-8")
    assert "a purchase of stock by which Alder Holdings, Inc." in result
    assert "on or about March 31, 2027" in result
    assert not any(secret in result for secret in ("Kestrel", "64000000", "64,000,000"))


def test_an_exact_path_wins_over_others_that_end_the_same_way():
    first, second, *_ = reviewed(None).families
    nested = second.model_copy(update={"documents": (f"old/{first.documents[0]}",)})

    assert family_named(first.documents[0], [nested, first]) is first
