from datetime import date, datetime
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.support.dated import NOTICES, RENEWS, agreement
from tests.support.rooms import Texts
from veridict.reports.calendar.diary import counterparty
from veridict.reports.calendar.ics import render_calendar
from veridict.reports.calendar.workbook import render_key_dates
from veridict.reports.wording import legible

DEAL = {
    "target": ["Alder Pumps, Inc."],
    "structure": "stock_purchase",
    "signing": date(2026, 12, 15),
    "closing": date(2027, 3, 31),
}
TERMS = {
    "Cedar": "This Agreement expires on March 31, 2028.",
    "Damson": "This Agreement expires on April 1, 2028.",
    "Elm": "This Agreement expires on May 31, 2022.",
    "Fir": "This Agreement continues for three years from go-live.",
}


@pytest.fixture(scope="module")
def room():
    others = {f"{name}.txt": agreement(t).replace("Birch", name) for name, t in TERMS.items()}
    return Texts({"Birch.txt": agreement(RENEWS, NOTICES), **others})


@pytest.fixture(scope="module")
def review(room):
    return room.advised(as_of=date(2026, 10, 1), **DEAL)


def rows(review, sheet):
    headings, *rest = load_workbook(BytesIO(render_key_dates(review)))[sheet].values
    return [dict(zip(headings, row, strict=True)) for row in rest]


def events(review):
    lines = render_calendar(review).replace(b"\r\n ", b"").decode()
    return [
        dict(line.split(":", 1) for line in event.split("\r\n") if line)
        for event in lines.split("BEGIN:VEVENT")[1:]
    ]


def retitled(review, title):
    family = review.families[0].model_copy(update={"title": title})
    return review.model_copy(update={"families": (family,)})


def test_dates_are_real_and_placed_in_the_timetable(review):
    assert [(row["Date"], row["Falls"]) for row in rows(review, "Key dates")] == [
        (datetime(2026, 11, 30), "Before signing"),
        (datetime(2027, 3, 1), "Before closing"),
        (datetime(2028, 3, 31), "Within 12 months after closing"),
        (datetime(2028, 4, 1), "Later"),
        ("Cannot be computed", "n/a"),
        (datetime(2022, 5, 31), "Already past"),
    ]


def test_a_deadline_names_the_parties_the_allowance_and_the_source(review):
    deadline = rows(review, "Key dates")[0]
    assert deadline["Counterparty"] == "Birch Mills LLC"
    assert deadline["Who must act"] == "Alder Pumps, Inc. or Birch Mills LLC"
    assert deadline["Deemed receipt"] == "3 business days"
    assert deadline["Source"] == "Birch.txt, §\xa02\nBirch.txt, §\xa05"


@pytest.mark.parametrize(("sheet", "count"), [("Key dates", 6), ("Terms", 5), ("Notices", 6)])
def test_no_cell_is_blank_even_without_a_deal(room, sheet, count):
    found = rows(room.advised(), sheet)
    assert len(found) == count
    assert all(value for row in found for value in row.values())


def test_a_title_is_never_a_formula(review):
    cell = load_workbook(BytesIO(render_key_dates(retitled(review, "=1+1"))))["Terms"]["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_the_calendar_holds_what_lies_ahead(review):
    found = events(review)
    days = [event["DTSTART;VALUE=DATE"] for event in found]
    assert days == ["20261130", "20270301", "20280331", "20280401"]
    assert found[0]["SUMMARY"].startswith("Last day to stop renewal\\, send by 25 November 2026")


def test_an_event_keeps_its_id_when_its_date_moves(room, review):
    before = {event["UID"]: event["DTSTART;VALUE=DATE"] for event in events(review)}
    later = events(room.advised(as_of=date(2027, 6, 1), **DEAL))
    after = {event["UID"]: event["DTSTART;VALUE=DATE"] for event in later}
    assert len(before) == 4
    assert before.keys() == after.keys()
    assert before != after


def test_a_title_cannot_add_an_event(review):
    first, _ = events(retitled(review, "a;b\\c\r\nEND:VEVENT"))
    assert first["SUMMARY"].endswith("a\\;b\\\\c\\nEND:VEVENT")


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.text("aé€𝄞 \x00", min_size=1, max_size=200))
def test_lines_fold_between_characters_and_unfold_to_the_text(review, title):
    changed = retitled(review, title)
    for line in render_calendar(changed).split(b"\r\n"):
        assert len(line.decode().encode()) <= 75
    assert events(changed)[0]["SUMMARY"].endswith(legible(title))


@pytest.mark.parametrize("render", [render_calendar, render_key_dates])
def test_a_rerun_gives_the_same_bytes(room, review, render):
    assert render(room.advised(as_of=date(2026, 10, 1), **DEAL)) == render(review)


def test_with_no_deal_the_likely_target_is_left_out_however_it_is_spelt(review):
    family = review.families[0].model_copy(update={"deal": None})
    guessed = review.model_copy(update={"likely_target": ("ALDER PUMPS INC",)})
    assert counterparty(family, guessed) == counterparty(review.families[0], review)
