from datetime import date

import pytest

from tests.support.advised_room import CLAUSE, AdvisedRoom, mark, words, wren
from tests.support.reviews import ABSENT
from veridict.documents.model import Flag, FlagKind
from veridict.reports.blocks import Heading
from veridict.reports.digest import Digest
from veridict.reports.redflag.content import red_flag_paper
from veridict.results.certificate import Certificate, Stratum
from veridict.results.changes import Movement
from veridict.results.dates import KeyDate
from veridict.results.lists import IndexCheck, ListCheck, Request, Schedule
from veridict.results.log import LogEntry
from veridict.results.queue import Question, Queue
from veridict.results.review import Recipient


def parts(room):
    """The text of each part by its anchor, a table's row to a line."""
    review, text, part = room.review(), {}, "cover"
    for block in red_flag_paper(Digest(review), review.deal).blocks:
        part = (isinstance(block, Heading) and block.anchor) or part
        text[part] = text.get(part, "") + words(block).replace("\xa0", " ") + "\n"
    return text


def entry(number, **fields):
    usual = {"at": mark().at, "by": "Reviewer", "ruling": "confirmed", "summary": f"Said {number}."}
    return LogEntry(number=number, path="a.pdf", about="action", **usual | fields)


def test_the_report_has_every_part_in_order():
    report = parts(wren())
    assert list(report)[:9] == [
        *("cover", "summary", "transaction", "scope", "findings"),
        *("consents", "protections", "requests", "limits"),
    ]
    for said in ("Privileged", "Draft", "Project Wren", "Marlow Group plc", "15 Jan 2027"):
        assert said in report["cover"]


def test_a_finding_has_its_words_source_reason_and_remedy():
    findings = parts(wren())["findings"]
    source = "1 Pellwick Foods.pdf, § 14.2, p. 2"
    for said in ("F1 Critical", f"“{CLAUSE}”", source, "Why exit matters.", "Deal with exit."):
        assert said in findings


@pytest.mark.parametrize(
    ("names", "cited"),
    [
        (["3.1.7 Supply.pdf"], "VDR 3.1.7, § 4"),
        (["3.1.7 Supply.pdf", "3.1.7 Order.pdf"], "3.1.7 Supply.pdf, § 4"),
        (["15.01.2024 Supply.pdf"], "15.01.2024 Supply.pdf, § 4"),
    ],
)
def test_a_file_is_cited_by_its_index_number_if_that_is_its_alone(names, cited):
    room = AdvisedRoom()
    drafts = [room.contract(name, [CLAUSE]) for name in names]
    room.flag(room.family("Alder"), evidence=[drafts[0].quote(CLAUSE, "4")])
    assert cited in parts(room)["findings"]


def test_the_summary_leads_with_at_most_ten_matters_the_gravest_first():
    room = AdvisedRoom()
    for number in range(14):
        room.flag(room.family(f"Party {number}"), f"issue {number}")
    room.flag(room.families[0], "gravest", severity="critical")
    rows = [line for line in parts(room)["summary"].splitlines() if "Title of" in line]
    assert len(rows) == 10
    assert "Title of gravest" in rows[0]


def test_what_reaches_the_buyers_group_is_said_before_the_matters():
    before = parts(wren())["summary"].partition("The matters that move")[0]
    assert "reach the buyer's group" in before
    assert "Alder Ltd (F2)" in before


def test_repeats_are_one_finding_that_says_how_many_it_leaves_out():
    room = AdvisedRoom()
    for number in range(41):
        room.flag(room.family(f"Party {number}", amount=50_000))
    findings = parts(room)["findings"]
    assert findings.count("Title of exit") == 1
    assert "41 contracts raise exit" in findings
    assert findings.count("§ 14.2") == 5
    assert "The other 36 " in findings


def test_an_unsettled_none_is_never_shown_as_cleared():
    report = parts(wren())
    lines = [line for text in report.values() for line in text.splitlines() if "Birch LLC" in line]
    assert len(lines) == 3
    assert all("Not cleared" in line and "Not triggered" not in line for line in lines)


def test_each_structure_counts_every_contract_once():
    room = wren()
    room.family("Cedar plc", "consent", settled=False)
    consents = parts(room)["consents"]
    assert "Consent | (1 unsettled) 1 | 4 |" in consents
    for row in ("Right to terminate", "Not cleared", "Not triggered"):
        assert f"{row} | 1 | 0 | 1 | 1" in consents


def test_revenue_that_is_not_cleared_widens_the_range_under_a_structure():
    consents = parts(wren())["consents"]
    assert "Forward merger |  | 41–50%" in consents
    assert "Asset purchase |  | 50%" in consents


def test_revenue_at_risk_is_the_same_in_the_summary_and_its_own_part():
    report = parts(wren())
    assert all("41% of revenue (about $4.1M)" in report[part] for part in ("summary", "consents"))


def test_without_a_revenue_table_the_risk_is_unknown_and_not_nil():
    room = AdvisedRoom()
    room.family("Alder Ltd")
    assert "revenue at risk is not known" in parts(room)["consents"]


@pytest.mark.parametrize("repeats", [1, 20])
def test_a_stale_decision_shows_even_at_the_end_of_a_long_group(repeats):
    room = AdvisedRoom()
    for number in range(1, repeats):
        room.flag(room.family(f"Party {number}"))
    room.flag(room.family("Last"), mark=mark("dismissed", stale="The clause was amended."))
    said = "Stale decision Dismissed by Reviewer, 14 Jan 2027. The clause was amended."
    assert said in parts(room)["findings"]


def test_a_dismissed_flag_leaves_the_findings_and_a_confirmed_one_is_signed():
    room = AdvisedRoom()
    room.flag(room.family("Alder Ltd"), "wrong", mark=mark("dismissed"))
    room.flag(room.family("Birch LLC"), "right", mark=mark(note="Agreed with the client"))
    report = parts(room)
    assert "Title of wrong" not in "".join(report.values())
    assert "Confirmed by Reviewer, 14 Jan 2027. Agreed with the client." in report["findings"]


def test_a_decision_on_the_clause_shows_beside_the_finding_that_rests_on_it():
    room = AdvisedRoom()
    cell = ABSENT.model_copy(update={"mark": mark("corrected")})
    room.flag(room.family("Alder", provisions={"indemnity": cell}), provisions=["indemnity"])
    assert "Clause corrected by Reviewer, 14 Jan 2027." in parts(room)["findings"]


def test_only_decisions_that_stand_count_as_checked():
    room = wren()
    assert "No lawyer has yet" in parts(room)["scope"]
    room.fields["log"] = (entry(1), entry(2, status="stale"), entry(3, status="withdrawn"))
    report = parts(room)
    assert "Reviewer made 1 decision: 1 confirmed." in report["scope"]
    assert "1 decision is stale" in report["summary"]
    assert "Confirmed. Said 2. Stale decision" in report["history"]
    assert "Said 3." not in report["history"]


def test_every_unread_file_is_named_however_many_there_are():
    room = AdvisedRoom()
    for number in range(70):
        room.file(f"Scans/{number}.pdf", "unreadable", "It is damaged.")
    scope = parts(room)["scope"]
    assert "; ".join(f"Scans/{number}.pdf" for number in range(70)) + " | It is damaged." in scope


def test_a_partly_unread_file_is_named_with_its_pages():
    room = AdvisedRoom()
    room.contract(
        "Lease.pdf", ["A lease."], flags=[Flag(FlagKind.UNREAD_PAGES, "No text.", (2, 3))]
    )
    assert "Lease.pdf | Partly unread (pp. 2–3): No text." in parts(room)["scope"]


def test_scope_gives_the_audit_the_models_and_the_open_questions():
    room, at = wren(), mark().at
    stratum = Stratum(cells=90, drawn=30, checked=30, wrong=1, error_bound=0.17, more_to_draw=0)
    certificate = Certificate(
        seed=7,
        confidence=0.95,
        wanted=0.2,
        checked_by=["Reviewer"],
        found=stratum,
        not_found=stratum,
        error_bound=0.17,
        missed_bound=15,
    )
    counts = ("removed_documents", "requests", "accepted", "characters", "input_tokens")
    sent = Recipient(
        model="large",
        host="models.example",
        on_this_machine=False,
        paths=["a"],
        rejected={},
        failed={},
        cost_usd=None,
        first_at=at,
        last_at=at,
        **dict.fromkeys((*counts, "output_tokens"), 0),
    )
    question = Question(path="a.pdf", about="action", title="Who?", answer="Alder", reason="Two.")
    room.fields = {"certificate": certificate, "sent": (sent,), "queue": Queue(pressing=[question])}
    scope = parts(room)["scope"]
    assert all(sentence in scope for sentence in certificate.in_words())
    assert "large at models.example" in scope
    assert "a.pdf | Who?" in scope


def test_a_request_keeps_its_number_and_names_the_findings_that_wait_on_it():
    room = AdvisedRoom()
    room.flag(family := room.family("Alder"))
    usual = {"round": 1, "raised": date(2027, 1, 15), "area": "", "reference": None}
    room.requests = [
        Request(number=4, urgent=False, text="Exhibit A.", reason="Unread.", **usual),
        Request(number=9, urgent=True, text="Letter.", reason="Terms.", family=family.id, **usual),
    ]
    report = parts(room)
    assert report["requests"].splitlines()[2:] == [
        "9 Urgent | Letter. | Terms. Findings on this contract: F1",
        "4 | Exhibit A. | Unread.",
    ]
    assert "2 requests to the seller" in report["summary"]


def test_entries_of_the_index_with_no_file_are_named():
    room = wren()
    room.fields["index"] = IndexCheck(path="Index.csv", listed=9, absent=["4.1 Lease"], unlisted=[])
    assert "1 has no file in the room, and so went unreviewed: 4.1 Lease." in parts(room)["scope"]


def test_the_sellers_list_is_compared_in_a_sentence():
    room = wren()
    check = ListCheck(source="List", entries=5, not_in_room=["A"], not_listed=[], misdescribed=[])
    room.schedule = Schedule(limbs=[], comparison=check)
    assert "Of its 5 entries, 1 is not in the room and 0 differ" in parts(room)["scope"]


def test_protections_are_listed_by_kind_and_a_remote_flag_asks_for_none():
    room = AdvisedRoom()
    room.flag(room.family("Alder"), "cap", protection="escrow")
    room.flag(room.family("Birch"), "fee", protection="price change")
    room.flag(room.family("Cedar"), "remote", settled=False, likely=False)
    report = parts(room)
    assert report["protections"].index("Birch") < report["protections"].index("Alder")
    assert "Cedar" not in report["protections"]
    assert "Cedar" in report["findings"].partition("Not ruled out")[2]


def test_key_dates_run_from_the_cut_off_to_a_year_after_closing():
    days = (date(2027, 1, 14), date(2028, 3, 1), date(2027, 2, 1), date(2028, 6, 1), None)
    dates = [KeyDate(event="expiry", date=day, calculation="So.", settled=True) for day in days]
    room = AdvisedRoom(closing=date(2027, 3, 31))
    room.family("Alder", dates=dates)
    lines = parts(room)["dates"].splitlines()
    assert [line.partition(" |")[0] for line in lines[2:]] == ["1 Feb 2027", "1 Mar 2028"]
    assert "1 more could not be worked out" in lines[1]


def test_advice_that_moved_is_listed_with_its_cause():
    room = wren()
    moved = {"path": "a.pdf", "before": "None", "after": "Consent", "causes": ["profile"]}
    room.fields["changes"] = (
        Movement(kind="action", title="Action", why="New structure", **moved),
    )
    assert "None | Consent | New structure" in parts(room)["history"]


def test_a_room_with_no_contracts_clears_nothing():
    assert "clears nothing" in parts(AdvisedRoom())["summary"]
