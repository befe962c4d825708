import re

import pytest
from playwright.sync_api import expect

from tests.support.boards import DEAL, PAIR, ROOM, new_matter, reviewed
from tests.support.desk import TARGET
from veridict.deal.profile import DealTerms
from veridict.service.uploads.targets import candidates_among
from veridict.store.firm.members import Role

WHOLE = {
    "target": ["<script>alert(1)</script>, Inc.", "Wren; Sons Ltd"],
    "structure": "forward_merger",
    "subsidiaries": ["Wren Data LLC"],
    "name": "Wren",
    "side": "seller",
    "buyer": "Doe Holdings",
    "buyer_business": "freight",
    "buyer_competes_with": [],
    "as_of": "2027-01-15",
    "signing": "2027-02-15",
    "closing": "2027-03-31",
    "purchase_price": 64_000_000.125,
    "materiality": 250_000,
    "rwi": True,
    "top_customers": ["Roe Foods"],
    "top_suppliers": ["Major Hosting"],
    "revenue_column": "Revenue 2026",
}


def test_the_target_is_one_click_and_the_rest_is_read_as_typed(served, visitor):
    ana = reviewed(served, PAIR, deal=None)
    browsing = visitor(ana.person.key)
    browsing.expect_refusal(422)
    page = browsing.go(ana.url("deal"))
    page.get_by_role("button", name=f"Use “{TARGET}”").click()
    expect(page.get_by_text("Suggested:")).to_be_hidden()
    page.get_by_label("Asset purchase").check()
    page.get_by_label("Closing").fill("03/04/2027")
    page.get_by_label("Purchase price").fill(" US$ 64.5mm ")
    page.get_by_text("More", exact=False).and_(page.locator("summary")).click()
    page.get_by_label("Top customers").fill("1. Roe Foods, Inc.\n\n• “Doe Mills”;  3M \t")
    page.get_by_role("button", name="Save the deal").click()
    expect(page.get_by_label("Closing")).to_be_focused()
    expect(page.get_by_label("Closing")).to_have_accessible_description(re.compile("two days"))
    browsing.assert_accessible()

    page.get_by_label("Closing").fill("April 3rd, 2027")
    page.keyboard.press("Enter")
    expect(page.locator("#deal-stage")).to_contain_text("The review is being updated")
    expect(page.get_by_label("Purchase price")).to_have_value("64,500,000")
    profile = ana.get("deal")["profile"]
    assert (profile["target"], profile["closing"]) == ([TARGET], "2027-04-03")
    assert profile["top_customers"] == ["Roe Foods, Inc.", "Doe Mills", "3M"]
    assert profile["buyer_competes_with"] is None
    ana.finish()
    expect(page.get_by_role("link", name="Open the overview")).to_be_visible()


def test_saving_keeps_every_other_field_and_a_colleagues_change(served, visitor, tmp_path):
    assert WHOLE.keys() == DealTerms.model_fields.keys()
    ana = new_matter(served)
    ana.call("PUT", "deal", json=WHOLE)
    browsing = visitor(ana.person.key)
    browsing.expect_refusal(422)
    page = browsing.go(ana.url("deal"))
    expect(page.get_by_label("Target", exact=True)).to_have_value(WHOLE["target"][0])
    assert all(page.locator(f"#deal-form [name={name}]").count() for name in WHOLE)
    page.get_by_label("Buyer", exact=True).fill("Stiles plc")
    ana.call("PUT", "deal", json=WHOLE | {"closing": "2027-04-30"})

    for kind, name, data, shown in (
        ("Playbook", "ours.pdf", b"%PDF-1.7", "ours.pdf is a document"),
        ("Revenue table", "sales.csv", ROOM["revenue.csv"].encode(), "sales.csv"),
    ):
        (file := tmp_path / name).write_bytes(data)
        with page.expect_file_chooser() as choosing:
            page.get_by_role("button", name=re.compile(f"Choose a file.*{kind}")).click()
        choosing.value.set_files(file)
        expect(page.locator("#deal-files")).to_contain_text(shown)

    page.get_by_role("button", name="Save the deal").click()
    expect(page.get_by_role("link", name="add the data room")).to_be_visible()
    deal = ana.get("deal")
    assert deal["profile"] == WHOLE | {"buyer": "Stiles plc", "closing": "2027-04-30"}
    assert deal["files"] == {"revenue": "sales.csv"}


def test_a_target_that_no_contract_names_is_questioned(served):
    ana = reviewed(served, PAIR, DEAL | {"target": ["Stiles Mining LLC"]})
    assert "No contract names this target" in ana.read(ana.url("deal"))
    ana.call("PUT", "deal", json=DEAL)
    assert "No contract names this target" not in ana.read(ana.url("deal"))


def test_the_standard_playbook_is_downloaded_and_taken_back(served):
    ana = new_matter(served)
    ana.call("PUT", "deal", json=DEAL)
    link = re.search(r'href="([^"]+)" download', ana.read(ana.url("deal")))[1]
    saved = ana.person.client.get(link)
    assert "attachment" in saved.headers["content-disposition"]
    ana.call("PUT", "deal/files/playbook", files={"file": ("playbook.txt", saved.content)})
    assert ana.get("deal")["files"] == {"playbook": "playbook.txt"}


def test_a_viewer_reads_the_deal_and_has_no_controls(served):
    ana = new_matter(served)
    client = ana.colleague("Vic Miles", Role.VIEWER).person.client
    assert "has not been described" in client.get(ana.url("deal")).text
    ana.call("PUT", "deal", json=WHOLE)
    page = client.get(ana.url("deal")).text.partition("<main")[2].partition("</main>")[0]
    assert "Doe Holdings" in page
    assert "<button" not in page


@pytest.mark.parametrize(
    ("documents", "known", "target", "kin"),
    [
        (["Wren Inc.|Doe", "WREN, INC.|Roe", "Wren Inc.|Major"], [], ["Wren Inc."], []),
        (["Wren|Doe", "Wren|Roe", "Wren|Major", "Lark|Doe", "Lark|Miles"], [], ["Wren"], ["Lark"]),
        (["Wren|Doe", "Doe|Roe", "Doe|Major", "Lark|Miles", "Lark|Miles"], ["Wren"], [], []),
        (["Wren|Doe"], [], ["Doe", "Wren"], []),
        (["Wren|Doe", "Roe|Major"], [], [], []),
        ([], [], [], []),
    ],
)
def test_names_are_suggested_only_where_the_room_points_to_them(documents, known, target, kin):
    found = candidates_among([each.split("|") for each in documents], known)
    assert [each.name for each in found.target] == target
    assert [each.name for each in found.kin] == kin
