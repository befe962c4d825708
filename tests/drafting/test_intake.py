import json
from datetime import date
from decimal import Decimal

import pytest

from veridict.drafting.intake.briefing import brief_of, confidences_of
from veridict.drafting.intake.matter import MOST_BYTES, MatterFile, read_matter
from veridict.errors import InputError

CLAIMS = {"fraud": r"\bfraud", "negligence": r"\bnegligen"}
MATTER = {
    "summary": "Draft a complaint.",
    "jurisdiction": "California",
    "client": "Alder Mills Inc.",
    "parties": [
        {"name": "Alder Mills Inc.", "role": "plaintiff"},
        {"name": "John Doe", "role": "defendant"},
    ],
}
DEFENDING = {"client": "John Doe"}
TOML = """summary = "Sue for the café’s debt."
jurisdiction = "California"
client = "Alder Mills Inc."
date = "March 1, 2027"
court = ""
[counsel]
bar_number = 123456
[confidential]
minimum_settlement = "$21,845.50"
"""


def brief(**changes):
    return brief_of(MatterFile.model_validate(MATTER | changes), CLAIMS, date(2026, 12, 21))


def cast(*roles):
    return [party | {"role": role} for party, role in zip(MATTER["parties"], roles, strict=True)]


@pytest.mark.parametrize(
    ("summary", "kind"),
    [
        ("Prepare a complaint against him, with a jury demand.", "complaint"),
        ("They ignored our demand letter. Time to act: sue them.", "complaint"),
        ("Our demand went unanswered, so let's sue Doe for the price.", "complaint"),
        ("Please get a lawsuit ready for federal court.", "complaint"),
        ("We sent a demand in May. We now need to file suit.", "complaint"),
        ("The client wants to bring an action for the balance.", "complaint"),
        ("Complaint for breach of contract, please.", "complaint"),
        ("Do not write another letter; draft the complaint.", "complaint"),
        ("Draft a complaint. It must be able to survive a motion to dismiss.", "complaint"),
        ("Draft a federal complaint. Demand a jury. We need the pleading by Friday.", "complaint"),
        ("Prepare a complaint. Note that we made a demand. Make a jury demand.", "complaint"),
        ("I need a memo on the limitations issue. What is the last day to sue?", "memorandum"),
        ("Can we still sue Doe on the 2021 contract?", "memorandum"),
        ("Advise whether we should file a complaint.", "memorandum"),
        ("Write a memo about whether to send a demand letter.", "memorandum"),
        ("Write a letter to Doe threatening to file a complaint.", "demand_letter"),
        ("Before we file a complaint, send Doe a letter seeking payment.", "demand_letter"),
        ("Demand payment of the invoices. We will sue if he refuses.", "demand_letter"),
        ("The client does not want to sue yet. Draft a pre-suit demand.", "demand_letter"),
        ("Move for summary judgment on the complaint.", "motion"),
        ("Draft a memorandum of points and authorities for summary judgment.", "motion"),
        ("Prepare a breach of contract complaint.", "complaint"),
        ("I'd like a first draft of a complaint by Friday.", "complaint"),
        ("A complaint on the lease should be prepared.", "complaint"),
        ("Institute proceedings to collect the loan.", "complaint"),
        ("Doe refused to pay and we must now file a complaint.", "complaint"),
        ("Doe never paid Alder Mills Inc. Draft a complaint.", "complaint"),
        ("Sue Doe. Demand the full amount. Analyze the ledger.", "complaint"),
        ("Could you put a complaint together for Alder?", "complaint"),
        ("Demand letter sent in May.\nPlease draft\na complaint.", "complaint"),
        ("We need a letter. Mention that we are ready to draft a complaint.", "demand_letter"),
        ("The client wants to sue, but first we should send a demand.", "demand_letter"),
        ("Make a written demand on Doe. Sue only if he refuses.", "demand_letter"),
        ("Tell Doe to pay up or face a lawsuit.", "demand_letter"),
        ("The client wants to file a complaint. Is the claim too late?", "memorandum"),
        ("Draft a litigation risk memo.", "memorandum"),
        ("Prepare the consent requests for the deal.", "consent_request"),
        ("Send Doe a notice of material breach.", "breach_notice"),
        ("Notice of non-renewal to Doe.", "non_renewal_notice"),
        ("Give notice that we will not renew the hosting agreement.", "non_renewal_notice"),
    ],
)
def test_the_requested_act_chooses_the_document(summary, kind):
    assert brief(summary=summary).document_type == kind


@pytest.mark.parametrize(
    "summary",
    [
        "File a motion to dismiss the complaint.",
        "Alder filed a complaint against our client. Get it dismissed.",
        "We were served with a complaint. Demur to it.",
        "Prepare a notice of motion and motion to dismiss.",
        "Rather than answer, file a 12(b)(6).",
        "Prepare a Rule 12(b)(6) motion. It is too early for summary judgment.",
    ],
)
def test_a_defendant_moves_to_dismiss(summary):
    made = brief(summary=summary, **DEFENDING)

    assert (made.document_type, made.motion_type) == ("motion", "dismiss")
    assert made.client.side == "respondent"


def test_a_lender_moves_for_judgment_after_an_earlier_motion():
    made = brief(
        summary="The court denied Doe's motion to dismiss. Now move for summary judgment.",
        parties=cast("lender", "borrower"),
    )

    assert (made.motion_type, made.client.side) == ("summary_judgment", "claimant")


@pytest.mark.parametrize(
    ("named", "kind"),
    [
        ("Demand Letter", "demand_letter"),
        ("legal_memo", "memorandum"),
        ("breach_of_contract_complaint", "complaint"),
        ("motion_for_summary_judgment", "motion"),
    ],
)
def test_the_explicit_choice_comes_first(named, kind):
    assert brief(document_type=named).document_type == kind


def test_a_movants_respondent_is_its_opponent():
    made = brief(summary="Move to dismiss.", parties=cast("movant", "respondent"))

    assert [party.side for party in made.parties] == ["respondent", "claimant"]


@pytest.mark.parametrize(
    ("role", "side"),
    [
        ("defendant insurer", "respondent"),
        ("defendant's insurer", "other"),
        ("third-party witness", "other"),
        ("plaintiff's president", "other"),
        ("guarantor", "respondent"),
    ],
)
def test_a_bystander_is_not_sued(role, side):
    parties = [*MATTER["parties"], {"name": "Richard Miles", "role": role}]

    assert brief(parties=parties).parties[-1].side == side


def test_keys_are_known_by_their_usual_names():
    counsel = {"attorney": "Mary Major", "state_bar_number": 1, "telephone": "555-0100"}
    extra = {"entity_type": "corporation", "address": ["1 Elm Street", "Fresno"]}

    made = brief(
        counsel=counsel | {"fax": "555-0101", "law_firm": "Major LLP"},
        parties=[party | extra for party in MATTER["parties"]],
    )

    assert (made.counsel.name, made.counsel.firm) == ("Mary Major", "Major LLP")
    assert (made.counsel.bar_number, made.counsel.phone) == ("1", "555-0100; Fax: 555-0101")
    assert made.client.address == "1 Elm Street, Fresno"


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"summary": "Please deal with the Doe matter."}, "Add document_type"),
        ({"summary": "Draft a complaint. Also write a demand letter."}, "more than one document"),
        ({"summary": "Draft a counterclaim. Demand a jury."}, "Add document_type"),
        ({"summary": "Handle this. A complaint was filed in May."}, "Add document_type"),
        ({"court": "California Court of Appeal, Los Angeles"}, "court is not known"),
        ({"summary": "Draft a motion."}, "Add motion_type"),
        ({"summary": "File a motion to dismiss."}, 'Make it "defendant"'),
        ({"document_type": "will"}, "document_type should be"),
        ({"parties": []}, "No parties are listed. Give each a name and a role"),
        ({"parties": MATTER["parties"][:1]}, "No party is on the other side"),
        ({"client": "Jane Roe"}, "client is not one of the parties"),
        ({"court": "Court of Narnia"}, "court is not known"),
        ({"court": "Superior Court, County of Gotham"}, "court is not known"),
        ({"court": "U.S. District Court, Western District of California"}, "court is not known"),
        ({"jurisdiction": "Atlantis"}, "Give its state as jurisdiction"),
        ({"claims": "libel"}, "claims may hold only: fraud, negligence"),
    ],
)
def test_an_unclear_matter_is_told_what_to_add(changes, advice):
    with pytest.raises(InputError, match=advice):
        brief(**changes)


@pytest.mark.parametrize(
    ("jurisdiction", "court", "system", "state", "place"),
    [
        ("CA", None, "california", "California", None),
        ("California", "Nevada County Superior Court", "california", "California", "Nevada"),
        ("California", "N.D. Cal.", "federal", "California", "Northern District of California"),
        ("Federal", "District of Oregon", "federal", "Oregon", "District of Oregon"),
        ("Federal", "S.D.N.Y.", "federal", "New York", "Southern District of New York"),
        ("Federal", "D.D.C.", "federal", "District of Columbia", "District of Columbia"),
        ("Federal", "SDNY", "federal", "New York", "Southern District of New York"),
        ("Federal", "USDC ND Cal", "federal", "California", "Northern District of California"),
        ("Ohio (federal)", "Southern District", "federal", "Ohio", "Southern District of Ohio"),
        ("Federal (D. Or.)", "U.S. District Court", "federal", "Oregon", "District of Oregon"),
        ("State", "LA Superior Court", "california", "California", "Los Angeles"),
        ("Calif.", "County of Placer, Lake Tahoe", "california", "California", "Placer"),
        ("California, United States", None, "california", "California", None),
        ("Federal", None, "federal", None, None),
        ("Texas", "District Court of Harris County", "general", "Texas", None),
        ("New York", "Supreme Court, County of Kings", "general", "New York", None),
        ("West Virginia", None, "general", "West Virginia", None),
    ],
)
def test_the_court_decides_the_rules(jurisdiction, court, system, state, place):
    forum = brief(jurisdiction=jurisdiction, court=court).forum

    assert (forum.system, forum.state, forum.county or forum.district) == (system, state, place)


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("Ask for a jury.", "jury", True),
        ("The client does not want a jury.", "jury", False),
        ("No punitive damages, but demand a jury.", "jury", True),
        ("There is no jury waiver, so demand a jury.", "jury", True),
        ("Leave the jury demand out.", "jury", False),
        ("Don't forget attorney's fees.", "fees", True),
        ("He never paid and committed fraud.", "claims", ("fraud",)),
        ("Seek no punitive damages on the fraud claim.", "claims", ("fraud",)),
        ("Punitive damages are not sought.", "punitive", False),
        ("It is an unlimited civil case.", "unlimited", True),
        ("Give him fourteen (14) days to pay.", "days_to_comply", 14),
        ("Allow three weeks for a response.", "days_to_comply", 21),
        ("The invoices were due within 30 days.", "days_to_comply", None),
        ("Plead negligence but not fraud.", "omitted_claims", ("fraud",)),
    ],
)
def test_only_closed_choices_are_taken_from_the_request(words, field, value):
    made = brief(summary=f"Draft a complaint. {words}")

    assert getattr(made.instructions, field) == value
    assert words not in made.model_dump_json()


def test_roles_that_name_no_side_put_the_client_against_the_rest():
    parties = [
        {"name": "Alder Mills, Inc.", "role": "seller"},
        {"name": "John Doe", "role": "buyer"},
        {"name": "Richard Miles", "role": "witness"},
    ]

    assert [p.side for p in brief(parties=parties).parties] == ["claimant", "respondent", "other"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_matter_file_is_read_as_people_save_and_type_it(tmp_path, encoding):
    (path := tmp_path / "matter.toml").write_bytes(TOML.replace("\n", "\r\n").encode(encoding))

    matter = read_matter(path)

    assert (matter.summary, matter.court) == ("Sue for the café’s debt.", None)
    assert (matter.date, matter.counsel.bar_number) == (date(2027, 3, 1), "123456")
    assert confidences_of(matter).minimum_settlement == Decimal("21845.50")


def test_json_gives_the_same_matter(tmp_path):
    (path := tmp_path / "matter.json").write_text(json.dumps(MATTER | {"court": None}))

    assert read_matter(path) == MatterFile.model_validate(MATTER)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"summary": ', "not valid JSON"),
        ('{"summary": ' + "[" * 5000, "nested too deeply"),
        (TOML.replace("[confidential]", "[confidental]"), "did you mean confidential"),
        (TOML.replace("$21,845.50", "about a third"), "minimum_settlement"),
        ("#" * (MOST_BYTES + 1), "is over 256,000 bytes"),
    ],
    ids=range(5),
)
def test_a_bad_matter_file_is_named_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "matter.toml").write_text(text, "utf-8")

    with pytest.raises(InputError, match=cause) as error:
        read_matter(path)

    assert str(path) in str(error.value)
    assert "about a third" not in str(error.value)
