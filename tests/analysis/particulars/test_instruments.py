from datetime import date

import pytest

from veridict.analysis.agents.case import Case
from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract
from veridict.analysis.particulars.instruments.reading import read_instrument
from veridict.analysis.particulars.instruments.titles import read_name
from veridict.clauses.outline import build_outline
from veridict.documents.reading import read_document

PARTIES = "between Tarn Optics, Inc. (“Supplier”) and Obel Foods Limited (“Customer”)"
MADE = f"is made on 9 June 2024 {PARTIES}."
MARCH = date(2021, 3, 3)


def read(text, name="a.txt"):
    document = read_document(text.replace("\n", "\n\n").encode(), name)
    outline = build_outline(document)
    return read_instrument(Case(Contract(document, outline, read_facts(document, outline)), ()))


def letter(subject, body):
    return (
        "Obel Foods Limited\n9 June 2024\nTarn Optics, Inc.\n12 Mill Lane\nDear Sirs\n"
        f"{subject}\n{body}\nYours faithfully\nfor and on behalf of Obel Foods Limited"
    )


@pytest.mark.parametrize(
    ("title", "kind", "number"),
    [
        ("Amendment No. 3 to Supply Agreement", "amendment", "3"),
        ("THIRD AMENDMENT TO SECOND AMENDED AND RESTATED LEASE", "amendment", "3"),
        ("Amendment Number Five", "amendment", "5"),
        ("Amendment #02", "amendment", "2"),
        ("2nd Addendum", "amendment", "2"),
        ("Addendum B", "amendment", "B"),
        ("Amendment IV", "amendment", "4"),
        ("Twenty-First Amendment to Lease", "amendment", "21"),
        ("Variation 2", "amendment", "2"),
        ("Second Deed of Variation", "amendment", "2"),
        ("Deed of Variation (No. 2)", "amendment", "2"),
        ("Variation Agreement No 4", "amendment", "4"),
        ("Supplemental Agreement", "amendment", None),
        ("Supply Agreement - Amendment 1", "amendment", "1"),
        ("Amendment 2024", "amendment", None),
        ("Amendment to Statement of Work No. 2", "amendment", None),
        ("Change Control Note CCN-003", "amendment", "3"),
        ("Waiver and First Amendment", "amendment", "1"),
        ("Lease Extension Agreement", "amendment", None),
        ("Second Amended and Restated Credit Agreement", "restatement", None),
        ("Deed of Amendment and Restatement", "restatement", None),
        ("Statement of Work #2 under Master Agreement", "order", "2"),
        ("Order Form OF-2024-17", "order", "OF-2024-17"),
        ("Call-Off Contract 1", "order", "1"),
        ("Side Letter", "side_letter", None),
        ("Deed of Novation", "assignment", None),
        ("Assignment and Assumption of Lease", "assignment", None),
        ("Notice of Non-Renewal", "notice", None),
        ("Order Fulfilment Services Agreement", "agreement", None),
        ("Subscription Agreement and Order Form", "agreement", None),
        ("Orderly Marketing Agreement", "agreement", None),
        ("Dietary Supplement Supply Agreement", "agreement", None),
        ("Severance Agreement and Waiver", "agreement", None),
    ],
)
def test_a_title_gives_its_kind_and_number(title, kind, number):
    name = read_name(title)
    assert (name.kind, name.number) == (kind, number)


@pytest.mark.parametrize(
    "recital",
    [
        "The parties entered into that certain Supply Agreement, dated as of March 3, 2021.",
        "This deed is supplemental to a supply agreement dated 3 March 2021 (the Contract).",
        "On 3 March 2021 the Supplier and the Customer signed a supply agreement.",
        "It changes our supply agreement of 3rd March 2021.",
        "It amends the March 3, 2021 Supply Agreement.",
        "By a supply agreement made on the 3rd day of March 2021 the Supplier agreed to sell.",
        "It amends the Supply Agreement (the “Agreement”) with an Effective Date of March 3, 2021.",
        f"It amends the Supply Agreement {PARTIES} dated March 3, 2021.",
        "“Contract” means the supply agreement between the parties dated 3 March 2021.",
        "Original agreement: Supply Agreement, 3 March 2021",
        "Agreement varied: Supply Agreement\nDate of original agreement: 3 March 2021",
        "The parties have a Supply Agreement, which was signed on 2021-03-03.",
        "It amends the Supply Agreement (effective March 3, 2021).",
        "It does not affect the Quality Agreement dated 1 May 2020. It amends the Supply Agreement "
        "dated 3 March 2021.",
        "The parties have a Quality Agreement dated 1 May 2020 and a Supply Agreement dated "
        "3 March 2021. They wish to amend the Supply Agreement.",
        "It amends the Supply Agreement dated 3 March 2021, as amended on 4 May 2022.",
    ],
)
def test_an_amendment_names_its_agreement(recital):
    found = read(f"AMENDMENT\nThis Amendment {MADE}\n{recital}\n1. The price is $4 a unit.")
    assert (found.subject.name.title.lower(), found.subject.date) == ("supply agreement", MARCH)
    assert found.date == date(2024, 6, 9)
    assert "agreement" in found.subject.passage.quote.lower()


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("as amended by Amendment No. 1 dated 4 May 2022 and Amendment No. 2", ["1", "2"]),
        ("as amended by Amendments Nos. 1, 2 and 3", ["1", "2", "3"]),
        ("as amended by the First and Second Amendments", ["1", "2"]),
        ("as varied by a deed of variation dated 4 May 2022", ["2022-05-04"]),
        ("as varied by a letter dated 4 May 2022", ["2022-05-04"]),
        ("as amended on May 4, 2022 and June 5, 2023", ["2022-05-04", "2023-06-05"]),
        ("as amended by amendments dated 4 May 2022 and 5 June 2023", ["2022-05-04", "2023-06-05"]),
        ("as supplemented by the side letter of 4 May 2022", ["2022-05-04"]),
        ("as amended from time to time", []),
        ("under which the Minimum Order from 1 July 2022 is 40 units", []),
        ("of which Section 9 requires an amendment to be in writing", []),
    ],
)
def test_an_amendment_names_those_before_it(words, named):
    found = read(
        f"AMENDMENT\nThis Amendment {MADE}\n"
        f"It amends the Supply Agreement dated 3 March 2021, {words}.\n1. The price is $4."
    )
    assert found.subject.date == MARCH
    assert sorted(each.name.number or str(each.date) for each in found.history) == named


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (
            letter("Supply Agreement dated 3 March 2021", "We give you notice that it ends."),
            "notice",
        ),
        (letter("", "We will not renew our supply agreement of 3 March 2021."), "notice"),
        (
            letter(
                "Re: Supply Agreement dated 3 March 2021",
                "Despite clause 9, we agree that you may assign it if you give notice to us.",
            ),
            "side_letter",
        ),
        (
            letter("", "We refer to the Supply Agreement dated 3 March 2021 and waive clause 9."),
            "side_letter",
        ),
        (
            f"AGREEMENT\nThis Agreement {MADE}\nThe parties have a Supply Agreement dated 3 March "
            "2021. They wish to vary the Supply Agreement.",
            "amendment",
        ),
        (
            f"DATA PROCESSING TERMS\nThese terms {PARTIES} form part of the Supply Agreement "
            "dated 3 March 2021.",
            "amendment",
        ),
        (
            f"PROJECT BRIEF\nThis brief {PARTIES} is issued under the Framework Agreement dated "
            "3 March 2021.",
            "order",
        ),
        (
            f"SUPPLY AGREEMENT\nThis Agreement {MADE}\nIt amends and restates the Supply Agreement "
            "dated 3 March 2021.",
            "restatement",
        ),
        (
            f"DEED OF NOVATION\nThis deed {MADE}\nThe Supplier wishes to be released from a supply "
            "agreement dated 3 March 2021.",
            "assignment",
        ),
    ],
)
def test_the_wording_shows_the_kind(text, kind):
    found = read(text)
    assert (found.kind, found.subject.date) == (kind, MARCH)
    assert found.date != MARCH


@pytest.mark.parametrize(
    "text",
    [
        f"SUPPLY AGREEMENT\nThis Agreement {MADE}\n"
        "It supersedes the Supply Agreement dated 3 March 2021.",
        f"SUPPLY AGREEMENT\nThis Agreement {MADE}\n"
        "It is subject to the Confidentiality Agreement dated 3 March 2021.",
        f"MASTER AGREEMENT\nThis Agreement {MADE}\n"
        "1. Each Statement of Work forms part of the Master Agreement.\n2. Termination",
        f"PATENT ASSIGNMENT\nThis Assignment {MADE}\n"
        "Under the Research Agreement dated 3 March 2021, Supplier assigns the patents.",
        letter(
            "Re: Consulting Agreement", "You agree to advise us. We agree to pay you $900 a day."
        ),
        letter(
            "Engagement letter",
            "We agree to audit your accounts. The NDA dated 3 March 2021 remains in force.",
        ),
    ],
)
def test_an_agreement_that_only_mentions_another_stands_alone(text):
    found = read(text)
    assert (found.kind, found.subject) == ("agreement", None)


@pytest.mark.parametrize(
    ("top", "foot", "name", "signing"),
    [
        ("", "By: /s/ A. Tarn\nBy: /s/ B. Obel", "a.txt", "signed"),
        ("", "By: /s/ A. Tarn\nBy: __________", "a.txt", "partly_signed"),
        ("", "By: __________\nBy: __________", "a.txt", "unsigned"),
        ("FINAL", "By: __________\nBy: __________", "a.html", "unknown"),
        ("EXECUTION VERSION", "", "a.txt", "unknown"),
        ("DRAFT 4 - 2 June 2024", "By: __________", "a.txt", "draft"),
        ("Subject to contract", "", "a.txt", "draft"),
        ("DRAFT", "By: /s/ A. Tarn\nBy: /s/ B. Obel", "a.txt", "signed"),
        ("", "3. Payment is by sight draft.", "a.txt", "unknown"),
        ("", "3. Supplier shall send a draft of each report.", "a.txt", "unknown"),
        ("", "3. Fees are fixed. [Note to draft: to be agreed]", "a.txt", "draft"),
    ],
)
def test_signing_is_stated_only_where_the_text_shows_it(top, foot, name, signing):
    lines = f"{top}\nSUPPLY AGREEMENT\nThis Agreement {MADE}\n1. Supplier shall supply.\n{foot}"
    text = lines if name == "a.txt" else "<html><p>" + lines.replace("\n", "<p>")
    assert read(text, name).signing == signing


def test_a_recited_amendment_keeps_its_own_date():
    found = read(
        f"SECOND AMENDMENT TO LEASE\nThis Amendment {MADE}\nThey are parties to an Office Lease "
        "dated March 3, 2021, as amended by a First Amendment to Lease dated May 4, 2022."
    )
    assert (found.subject.date, found.history[0].date) == (MARCH, date(2022, 5, 4))


def test_a_form_gives_each_fact_in_a_row():
    found = read(
        "CONTRACT CHANGE NOTE\nCCN Number: 4\nContract Title: Cleaning Contract\n"
        "Contract Ref: FM/21/017\nContract Date: 3 March 2021\nDate of change: 9 June 2024"
    )
    assert (found.label, found.date) == ("Change Note No. 4", date(2024, 6, 9))
    assert (found.subject.date, found.subject.reference) == (MARCH, "FM/21/017")


def test_a_form_with_no_customer_is_blank():
    text = "SUPPLY AGREEMENT\nThis Agreement is between Tarn Optics, Inc. and [Customer name]."
    assert read(text).signing == "blank_form"


def test_what_is_left_out_is_quoted():
    found = read(
        f"SUPPLY AGREEMENT\nThis Agreement {MADE}\n"
        "1. The goods are in the list attached as Exhibit A.\n"
        "2. The prices are in Exhibit B attached hereto.\n"
        "3. The rebate is [***] a unit.\n"
        "4. The Service Terms at https://tarn.example/terms are incorporated by reference.\n"
        "5. Customer may order at www.tarn.example.\nExhibit A\nLenses"
    )
    assert [each.what for each in found.absent_exhibits] == ["Exhibit B"]
    assert [each.what for each in found.online_terms] == ["https://tarn.example/terms"]
    assert "The rebate is [***] a unit." in found.redactions[0].quote
