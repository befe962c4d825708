import pytest

from tests.support.papers import facts_of, paper

OPENING = "This Agreement is made on March 3, 2025 between "


def parties_of(text):
    return [(party.name, party.role) for party in facts_of(text).parties]


@pytest.mark.parametrize(
    "name",
    [
        "Tarnwick Foods, Inc.",
        "TARNWICK FOODS CO., LTD.",
        "Tarnwick GmbH & Co. KG",
        "Tarnwick (Shenzhen) Trading Co., Ltd.",
        "Tarnwick Holdings (UK) Limited",
        "Tarnwick and Sons Ltd",
        "Tarnwick, Obel & Marsh LLP",
        "Tarnwick Corporation of America",
        "March Hare Studios",
        "Bank of Tarnwick, N.A.",
        "The Regents of the University of Tarnwick",
        "Société Tarnève S.à r.l.",
        "Tarnwick Asia Pte. Ltd.",
        "Tarnwick de México, S.A. de C.V.",
        "1180442 Ontario Inc.",
        "7Hills Studio 54 LLC",
        "eTarn.com, inc.",
        "O’Tarn’s Bakery LLC",
        "Dr. Mira K. van Tarn",
        "Owen Tarn, Jr.",
        "=Tarnwick Dairy Cooperative",
        "@Tarnwick Media Inc.",
        "+Tarn Labs LLC",
        "Tarn <script>alert(1)</script> Freight LLC",
    ],
)
def test_a_name_is_kept_exactly_as_written(name):
    first = f'{OPENING}{name} ("Buyer") and Quell Inc. ("Seller").'
    second = f'{OPENING}Quell Inc., a Utah corporation ("Seller"), and {name} ("Buyer").'
    assert parties_of(first) == [(name, "Buyer"), ("Quell Inc.", "Seller")]
    assert parties_of(second) == [("Quell Inc.", "Seller"), (name, "Buyer")]


@pytest.mark.parametrize(
    "text",
    [
        f"{OPENING}Tarn Inc., a company organized and existing under the laws of Ohio, with offices"
        ' at 4 Mill St., Dayton, Ohio and Austin, Texas ("Supplier"), and Quell Ltd, registered in'
        ' England and Wales (the "Customer"). Tarn and Quell are each a "Party".',
        f"{OPENING}Tarn Inc., as Supplier, and Quell Ltd, as the Customer.",
        f"{OPENING}Tarn Inc. (hereinafter called the Supplier) and Quell Ltd (the ‘Customer’).",
        f'{OPENING}Tarn Inc., hereinafter referred to as "Supplier", and Quell Ltd (Customer).',
        f'{OPENING}Tarn Inc., a subsidiary of Tarn Group plc ("Supplier"), on the one hand, and'
        ' Quell Ltd ("Customer" and, together with Supplier, the "Parties"), on the other.',
        "THIS AGREEMENT is dated 3 March 2025\nPARTIES\n(1) Tarn Inc. incorporated in Ohio whose"
        " office is at 4 Mill Street (Supplier)\n(2) Quell Ltd incorporated and registered in"
        " England and Wales with company number 0123 (Customer)\nBACKGROUND\n(A) Obel Ltd sells.",
        'SUPPLY AGREEMENT\nB E T W E E N:\nTarn Inc.\n4 Mill Street\n("Supplier")\n- and -\n'
        'Quell Ltd\n("Customer")\nWHEREAS Obel Ltd ("Parent") owns the Customer.',
        "SUPPLY AGREEMENT\nbetween\nTARN INC.\nand\nQUELL LTD\n"
        f'{OPENING}Tarn Inc. ("Supplier") and Quell Ltd ("Customer").',
        f'{OPENING}Tarn Inc. ("Supplier") and Quell Ltd ("Customer").\nWHEREAS the parties refer to'
        ' that certain Loan Agreement between Obel Bank plc ("Bank") and Marsh LLC ("Borrower").',
        'Tarn Inc., an Ohio corporation ("Supplier"), and Quell Ltd ("Customer") agree as follows.',
        "ORDER FORM\nSupplier\tTarn Inc.\nCustomer Name:\tQuell Ltd\nCustomer Contact: Ida Obel",
        "ORDER FORM\nSupplier: Tarn Inc.\tCustomer: Quell Ltd\nFees\t$400",
        f'{OPENING}Tarn Inc. ("Supplier") and the customer named below ("Customer").\n'
        "Customer: Quell Ltd",
        "SERVICE TERMS\nSupplier shall serve Customer.\nSUPPLIER: Tarn Inc.\tCUSTOMER: Quell Ltd\n"
        "Signature:\nPrint Name\tIda Obel\tOwen Marsh",
    ],
)
def test_parties_and_roles_are_read_from_each_layout(text):
    assert parties_of(text) == [("Tarn Inc.", "Supplier"), ("Quell Ltd", "Customer")]


def test_a_preamble_in_capitals_stops_each_name_at_its_description():
    text = (
        'THIS AGREEMENT IS MADE BY AND BETWEEN TARN FOODS A UTAH CORPORATION ("TF") AND QUELL LLC '
        'HAVING OFFICES IN OHIO ("QUELL").'
    )
    assert parties_of(text) == [("TARN FOODS", "TF"), ("QUELL LLC", "QUELL")]


def test_a_list_may_hold_many_parties_and_people():
    text = (
        'This Agreement is made among Tarn Inc. ("Parent"), Tarn Sub LLC, a Utah company ("Merger '
        'Sub"), Quell Corp. (the "Company") and, solely for purposes of Article 9, Ida Obel, an '
        'individual (the "Representative").'
    )
    assert [role for _, role in parties_of(text)] == [
        *("Parent", "Merger Sub", "Company", "Representative")
    ]


def test_two_people_need_no_roles():
    assert parties_of(f"{OPENING}Ida Obel and Owen Marsh.") == [
        ("Ida Obel", None),
        ("Owen Marsh", None),
    ]


def test_companies_of_one_group_stay_apart():
    text = f'{OPENING}Tarn Inc. ("Tarn US") and Tarn Ltd ("Tarn UK").'
    assert parties_of(text) == [("Tarn Inc.", "Tarn US"), ("Tarn Ltd", "Tarn UK")]


def test_the_role_is_the_term_most_used_and_the_rest_are_aliases():
    text = (
        f'{OPENING}Tarn Inc., d/b/a Tarn Fresh ("TI" or "Vendor"), and Quell Ltd ("Client").\n'
        "Vendor shall deliver. Vendor shall invoice."
    )
    tarn = facts_of(text).parties[0]
    assert (tarn.role, tarn.aliases) == ("Vendor", ("TI", "Tarn Fresh"))
    assert paper(text).cut(tarn.span) == "Tarn Inc."


@pytest.mark.parametrize("withheld", ["[***]", "______________", "{customer_name}"])
def test_a_party_whose_name_is_withheld_goes_by_its_role(withheld):
    text = f'{OPENING}Tarn Inc. ("Supplier") and {withheld}, a Utah company ("Customer").'
    assert parties_of(text) == [("Tarn Inc.", "Supplier"), ("Customer", "Customer")]


@pytest.mark.parametrize(
    "other",
    [
        'the entity identified on the cover ("Franchisee").',
        '\nThe party specified in Schedule 1 (the "Franchisee")',
        '\nYou: ______\n("You" or "Franchisee")',
    ],
)
def test_an_unnamed_party_does_not_lend_its_role_to_the_named_one(other):
    text = f"{OPENING}Tarn Inc., a Utah corporation, and {other}"
    assert parties_of(text) == [("Tarn Inc.", None), ("Franchisee", "Franchisee")]


def test_those_left_to_the_signature_page_take_the_role_kept_for_them():
    text = (
        f'{OPENING}Tarn Inc. (the "Company") and the persons listed below (the "Investors").\n'
        "1. The Investors shall pay.\nTARN INC.\nBy: /s/ Ida Obel\nQUELL FUND I, L.P.\n"
        "By: Quell GP LLC, its general partner\nBy: /s/ Owen Marsh\nOBEL VENTURES LLC\nBy: ____"
    )
    assert parties_of(text) == [
        ("Tarn Inc.", "Company"),
        ("QUELL FUND I, L.P.", "Investors"),
        ("OBEL VENTURES LLC", "Investors"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'March 3, 2025\nIda Obel\n4 Mill Street\nDear Ida:\nTarn Inc. (the "Company") is '
            "pleased to offer you a position.",
            [("Tarn Inc.", "Company"), ("Ida Obel", None)],
        ),
        (
            "March 3, 2025\nQuell Ltd\n4 Mill Street\nAttention: Ida Obel\nDear Ms. Obel:\n"
            "We waive the fee.\nSincerely,\nTarn Inc.\nBy: /s/ Owen Marsh\nTitle: President",
            [("Quell Ltd", None), ("Tarn Inc.", None)],
        ),
        (
            "SIDE LETTER\nFrom: Tarn Ltd\nTo: Quell plc\nClause 4 does not apply.",
            [("Tarn Ltd", None), ("Quell plc", None)],
        ),
        (
            "Dear Sirs\nWe refer to the Supply Agreement dated 1 May 2021 between Tarn Ltd (the "
            '"Supplier") and Quell Ltd (the "Customer"). We agree to vary it.',
            [("Tarn Ltd", "Supplier"), ("Quell Ltd", "Customer")],
        ),
        (
            'Ladies and Gentlemen:\nTarn Inc., a Utah corporation (the "Company"), insured by the '
            'Federal Deposit Insurance Corporation ("FDIC"), engages Quell LLC (the "Agent").',
            [("Tarn Inc.", "Company"), ("Quell LLC", "Agent")],
        ),
    ],
)
def test_a_letter_has_parties_too(text, expected):
    assert parties_of(text) == expected


def test_a_text_that_names_nobody_has_no_parties():
    assert parties_of("Any conflict between Section 2 and Schedule A goes to arbitration.") == []


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("THE UNIVERSITY OF WESSEX", "College Road, Dorchester"),
        ("IDA OBEL", "Larchfield, Ripon"),
        ("Ida Obel", "Rose Cottage, Ripon"),
        ("Royal Bank of Wessex", "Mill Lane, Ripon"),
    ],
)
def test_an_address_without_a_number_is_not_part_of_the_name(name, address):
    text = f'{OPENING}Tarn Ltd ("Supplier") and {name} of {address} ("Customer").'
    assert parties_of(text) == [("Tarn Ltd", "Supplier"), (name, "Customer")]


@pytest.mark.parametrize(
    ("text", "parties"),
    [
        (
            'This Order is placed by Quell Ltd (the "Buyer") with Tarn Inc. (the "Seller") under '
            'the Master Agreement between them dated 1 May 2020 (the "Master").',
            [("Quell Ltd", "Buyer"), ("Tarn Inc.", "Seller")],
        ),
        (
            f"{OPENING}the United States of America, acting through the Office of Weights "
            '(the "Government"), and Tarn Inc. ("Contractor").',
            [("United States of America", "Government"), ("Tarn Inc.", "Contractor")],
        ),
        (
            f'{OPENING}Shop@Night, Inc. ("Host") and Quell Ltd ("Customer").',
            [("Shop@Night, Inc.", "Host"), ("Quell Ltd", "Customer")],
        ),
        (
            f'{OPENING}Tarn Inc., a Utah corporation, of 4 Elm Street And [*] ("Reseller")',
            [("Tarn Inc.", None), ("Reseller", "Reseller")],
        ),
        (
            f'{OPENING}:\n(1) TARN LIMITED (the "Borrower");\n(2) THE SUBSIDIARIES listed below '
            '(the "Guarantors"); and\n(3) QUELL BANK PLC (the "Lender").',
            [
                ("TARN LIMITED", "Borrower"),
                ("Guarantors", "Guarantors"),
                ("QUELL BANK PLC", "Lender"),
            ],
        ),
        (
            'GUARANTEE\nBY Tarn Limited (the "Guarantor") IN FAVOUR OF Quell plc (the "Lender").',
            [("Tarn Limited", "Guarantor"), ("Quell plc", "Lender")],
        ),
        (
            "SUBLEASE\nSublandlord: Tarn LLC\nSubtenant: Ida Obel trading as Obel Bakery",
            [("Tarn LLC", "Sublandlord"), ("Ida Obel", "Subtenant")],
        ),
        ("We are Tarn LLC. You are Quell plc.", [("Tarn LLC", "we"), ("Quell plc", "you")]),
        (
            "Who we are\tTarn LLC\nWho you are\tQuell plc",
            [("Tarn LLC", "we"), ("Quell plc", "you")],
        ),
        (
            '"We" and "us" mean Tarn LLC, and "you" means Quell plc.',
            [("Tarn LLC", "we"), ("Quell plc", "you")],
        ),
        (
            "The rate is now $4.\nYours faithfully\n/s/ Ida Obel, for Tarn Limited\n"
            "Agreed: /s/ Owen Marsh, for Quell Limited",
            [("Tarn Limited", None), ("Quell Limited", None)],
        ),
    ],
)
def test_parties_are_read_from_orders_deeds_forms_and_plain_words(text, parties):
    assert parties_of(text) == parties
