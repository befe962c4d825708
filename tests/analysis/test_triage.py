import pytest

from tests.support.papers import triage_of
from veridict.analysis.triage import Triage
from veridict.documents.model import Flag, FlagKind

BODY = (
    "1. Supplier shall deliver the goods that Customer orders, and Customer shall pay for them "
    "within thirty days.\n2. Either party may end this Agreement with notice to the other, which "
    "must be in writing and signed.\nBy: /s/ Ida Obel\nBy: /s/ Owen Marsh\n"
)
EMAIL = "From: Ida Obel\nTo: Owen Marsh\nSubject: Tuesday\n"
FRENCH = (
    "Le fournisseur livre les marchandises dans un délai de trente jours, et le client paie le "
    "prix convenu à la réception de la facture.\n"
)


def agreement(title, day="March 3, 2025"):
    return (
        f"{title.upper()}\nThis {title} is made on {day} between Tarn Inc. "
        f'("Supplier") and Quell Ltd ("Customer").\n{BODY}'
    )


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (
            "Tarn Inc.\nMinutes of the Board\nA quorum was present. The Board discussed "
            "the Supply Agreement between Tarn Inc. and Quell Ltd.\nRESOLVED, that the officers "
            "shall seek consent to the change of control.",
            "minutes",
        ),
        (
            "Tarn Inc.\nThe chair called the meeting to order. A quorum was present.\nRESOLVED, "
            "that the budget is approved.\nThe meeting adjourned.",
            "minutes",
        ),
        (
            "Written Consent of the Board approving the Lease\nThe undersigned directors hereby "
            "adopt the following resolutions.\nRESOLVED, that the Lease is approved.",
            "resolution",
        ),
        ("BYLAWS OF TARN INC.\nThe Board of Directors shall meet yearly.", "constitution"),
        (
            "CERTIFICATE OF AMENDMENT\nTarn Inc. does hereby certify that its Certificate of "
            'Incorporation is amended to read: "The name of the corporation is Quell Inc."',
            "change of name",
        ),
        ("Tarn Inc.\nBalance Sheet\nCash\t400\nTotal assets\t900", "financial"),
        ("INVOICE\nBill to: Quell Ltd\nUnder the Supply Agreement\nTotal due\t$900", "invoice"),
        ("Tarn Inc. Cap Table\nHolder\tShares\tFully diluted\nIda Obel\t400\t40%", "capitalis"),
        ("Investor Presentation\nHighlights\nARR grew 40%\nOur team", "presentation"),
        ("MEMORANDUM\nTo: Staff\nFrom: Ida\nRe: Parking\nThe lot closes on Friday.", "memorandum"),
        (
            "Ida Obel\nExperience\nTarn Inc., 2019 - present\nEducation\nB.Sc., Tarn University",
            "curriculum",
        ),
        (
            "SUPERIOR COURT OF UTAH\nTarn Inc., Plaintiff, v. Quell Ltd, Defendant\nCOMPLAINT FOR "
            "BREACH OF CONTRACT\nDefendant breached the agreement.",
            "court",
        ),
        ("Travel Policy\nThis policy applies to all staff, who must keep receipts.", "policy"),
        ("Employee Handbook\nEmployees must give two weeks notice.", "policy"),
        ("FOR IMMEDIATE RELEASE\nTarn Inc. today announced a new plant.", "press release"),
        ("Data Room Index\n3.1\tSupply Agreement\n3.2\tOffice Lease", "index"),
        (f"{EMAIL}Hi Owen, lunch on Tuesday? I will bring the contract.", "correspondence"),
        ("Region\tQ1\tQ2\tQ3\n" + "North\t1,200\t1,300\t1,400\n" * 8, "figures"),
    ],
)
def test_a_paper_that_is_no_contract_is_set_aside_with_the_reason(text, kind):
    assert kind in triage_of(text).set_aside


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Supplier shall not assign.",
        "Fees are $400 a month.",
        agreement("Invoice Discounting Agreement"),
        agreement("Prepaid Minutes Agreement"),
        f"Budget Rentals Inc.\n{agreement('Fleet Agreement')}",
        "Invoice Factoring Terms\nClient shall remit the total due on each invoice.",
        "ORDER FORM\nBill to: Quell Ltd\nSubtotal\t$900\nVAT\t$180\nTotal due\t$1,080",
        "Quote 12\nBill to: Quell Ltd\nSubtotal\t$900\nVAT\t$180\nTotal due\t$1,080\nSigning this "
        "quote places an order governed by the Master Terms.",
        "INVOICE\nTotal due\t$900\nTerms and conditions: Seller shall not be liable for delay, and "
        "Buyer shall indemnify Seller. These terms are governed by Ohio law.",
        "MEMORANDUM OF UNDERSTANDING\nTo: Quell\nTarn and Quell will share costs.",
        "MEMORANDUM\nTo: Quell Ltd\nFrom: Tarn Inc.\nWe waive our right to end the lease.",
        "Insurance Policy\nScope\nThe insurer agrees to pay the insured for covered losses.",
        "SUPERIOR COURT OF UTAH\nSETTLEMENT\nPlaintiff and Defendant agree as follows.",
        "Dear Sirs\nWe give notice that the Supply Agreement ends on 1 May 2025.",
        f"{EMAIL}We are terminating the services agreement from May 1.",
        f"{EMAIL}We won't be renewing when the year is up.",
        f"{EMAIL}Confirming that the price drops to $9 from May.",
        f"{EMAIL}You have our consent to the sale of Tarn.",
        f"{EMAIL}From May you can be our exclusive reseller in Ohio.",
        f"{EMAIL}Owen, the signed copy is below.\n{agreement('Supply Agreement')}",
        "Price Schedule to Supply Agreement\n" + "Bolt\t1,200\t1,300\t1,400\n" * 8,
    ],
)
def test_whatever_may_bind_is_reviewed(text):
    assert triage_of(text) == Triage()


def test_a_file_with_unread_pages_is_never_set_aside():
    unread = Flag(FlagKind.UNREAD_PAGES, "Page 2 gave no text.")
    assert triage_of("INVOICE\nTotal due\t$900", flags=[unread]).set_aside is None


@pytest.mark.parametrize(
    "text",
    [
        FRENCH,
        FRENCH.upper(),
        "Der Lieferant liefert innerhalb von dreißig Tagen und der Kunde zahlt den Preis.",
        "El proveedor entrega los bienes en un plazo de treinta días y el cliente paga el precio.",
        "De leverancier levert de goederen binnen dertig dagen en de klant betaalt de prijs.",
        "Toimittaja toimittaa tavarat kolmenkymmenen päivän kuluessa ja asiakas maksaa hinnan.",
        "Msambazaji atawasilisha bidhaa ndani ya siku thelathini kisha mteja atalipa bei.",
        "Поставщик поставляет товар в течение тридцати дней, а покупатель оплачивает его.",
        "Tarn Inc. 应在三十日内交付货物，买方应在收到发票后支付约定的价款。",
        "يسلم المورد البضائع خلال ثلاثين يوما ويدفع العميل الثمن المتفق عليه",
    ],
)
def test_another_language_is_named_as_such_and_never_as_no_contract(text):
    result = triage_of(text)
    assert "not in English" in result.foreign
    assert result.set_aside is None
    assert [flag.kind for flag in result.flags] == [FlagKind.OTHER_LANGUAGE]


def test_a_bilingual_contract_is_reviewed_with_a_flag():
    result = triage_of(agreement("Supply Agreement") + FRENCH * 3)
    assert result.foreign is None
    assert [flag.kind for flag in result.flags] == [FlagKind.OTHER_LANGUAGE]


def test_a_short_foreign_annex_to_a_long_contract_is_flagged():
    result = triage_of(agreement("Supply Agreement") + BODY * 150 + FRENCH * 15)
    assert [flag.kind for flag in result.flags] == [FlagKind.OTHER_LANGUAGE]


def test_foreign_names_and_addresses_are_not_another_language():
    address = "Société de la Côte du Nord SAS, 4 rue de la Paix, Paris\n北京塔恩有限公司\n"
    assert triage_of(agreement("Supply Agreement") + address) == Triage()


def test_a_stray_foreign_line_among_symbols_is_not_another_language():
    assert triage_of("M9#4@X=!0_Z 7%Q\n" * 400 + "la de von 12").foreign is None


def test_several_agreements_in_one_file_are_flagged():
    text = agreement("Supply Agreement") + agreement("Lease Agreement") + agreement("Amendment")
    (flag,) = triage_of(text).flags
    assert flag.kind is FlagKind.SEVERAL_AGREEMENTS
    assert "3 agreements" in flag.message


@pytest.mark.parametrize(
    "rest",
    [
        f"EXHIBIT A\n{agreement('Escrow Agreement')}",
        f"Form of Escrow Agreement\n{agreement('Escrow Agreement')}",
        agreement("Escrow Agreement", day="________, 2025"),
        "9. ENTIRE AGREEMENT\nThis Agreement is the whole bargain made between Tarn and Quell.",
    ],
)
def test_an_attached_form_is_not_a_second_agreement(rest):
    assert triage_of(agreement("Supply Agreement") + rest).flags == ()


@pytest.mark.parametrize(
    "text",
    [
        "Document withheld - to be provided in the clean room.",
        "Session expired\nYou must sign in again to download this document.",
        "[InternetShortcut]\nURL=https://vdr.example/doc/1",
        "MASTER SUPPLY AGREEMENT\nbetween\nTarn Inc.\nand\nQuell Ltd\n3 May 2025",
        "This file will be uploaded after signing. " + "Ask the deal team for more. " * 9,
    ],
)
def test_a_file_that_stands_in_for_a_contract_is_flagged_as_unread(text):
    result = triage_of(text)
    assert result.set_aside is None
    assert [flag.kind for flag in result.flags] == [FlagKind.UNREAD_PAGES]


@pytest.mark.parametrize(
    "text",
    [
        "Quell Ltd waives its rights under clause 9.",
        "Tarn Inc. may assign the Supply Agreement to Obel LLC.",
        "Recipient shall keep the files in a clean room.",
    ],
)
def test_a_single_term_is_a_document(text):
    assert triage_of(text) == Triage()


@pytest.mark.parametrize(
    "words",
    [
        "We are ending the contract with effect from 30 June.",
        "We have decided to exit our arrangement with you.",
        "From July we will stop ordering from Tarn.",
        "Our prices will rise by 8% in the spring.",
    ],
)
def test_an_email_that_ends_or_changes_a_deal_in_plain_words_is_reviewed(words):
    assert triage_of(EMAIL + words) == Triage()


LETTER = (
    'Dear Sirs\nObel Partners LLP ("Adviser") will act for Marsh Robotics Ltd (the "Company").\n'
)
ORDER = "Order Form\nCustomer: Bluefin LLC\nProvider: Nimbus Inc.\nFees are due in 30 days.\n"


@pytest.mark.parametrize("second", [LETTER, ORDER])
def test_a_letter_or_form_of_other_parties_after_the_signatures_is_a_second_agreement(second):
    first = agreement("Supply Agreement")
    assert [f.kind for f in triage_of(first + second).flags] == [FlagKind.SEVERAL_AGREEMENTS]
    assert triage_of(f"{first}Exhibit A\n{second}") == Triage()


def test_each_letter_and_form_in_a_bundle_is_counted():
    (flag,) = triage_of(agreement("Supply Agreement") + LETTER + ORDER).flags
    assert "3 agreements" in flag.message


def test_the_foreign_column_of_a_bilingual_contract_is_flagged():
    english = "The Supplier shall deliver the goods that the Customer orders under this Agreement."
    result = triage_of(f"{english}\t{FRENCH}" * 4)
    assert [flag.kind for flag in result.flags] == [FlagKind.OTHER_LANGUAGE]


@pytest.mark.parametrize(
    "words",
    [
        "Obel has decided not to renew.",
        "The hosting deal will not be renewed in June.",
        "The lease is terminated from 1 June.",
        "Obel waives clause 9.",
    ],
)
def test_a_memorandum_that_ends_or_changes_a_deal_is_reviewed(words):
    text = f"MEMORANDUM\nTo: Tarn Optics Ltd\nFrom: Obel Foods Ltd\nRe: Next year\n{words}"
    assert triage_of(text).set_aside is None
