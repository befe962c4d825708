"""What counts as personal data, in text as people write and save it."""

import random
import tomllib
from pathlib import Path

import pytest

from benchmarks.masking import unlabelled
from veridict.masking.finding import find_personal

PASSAGES = tomllib.loads(
    (Path(__file__).parents[2] / "benchmarks/masking.toml").read_text("utf-8")
)["tuning"]
UNMARKED = {"Lucia Ferraro", "Owen Pratt"}


def found_in(text):
    return [(item.kind, item.words) for item in find_personal(text)]


@pytest.mark.parametrize("passage", PASSAGES, ids=range(len(PASSAGES)))
@pytest.mark.parametrize("saved", [str, lambda text: text.replace("\n", "\r\n").replace("'", "’")])
def test_each_marked_item_is_found_and_nothing_else(passage, saved):
    text, labels = unlabelled(saved(passage))
    wanted = {
        at: kind
        for kind, start, end in labels
        for at in range(start, end)
        if text[at].isalnum() and text[start:end] not in UNMARKED
    }

    found = {
        at: item.kind
        for item in find_personal(text)
        for at in range(item.span.start, item.span.end)
        if text[at].isalnum()
    }

    assert found == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Card 4111 1111 1111 1112 and IBAN GB82 WEST 1234 5698 7654 33, routing 021000022.",
        "Patent application 2015109813242 was published.",
        "With a copy to: Baker Hollis L.L.P., 1299 Pennsylvania Avenue, Washington, D.C. 20004",
        "Adams Golf, Inc. shall pay. Notice to: Adams Golf",
    ],
)
def test_a_failed_checksum_or_a_company_is_left_alone(text):
    assert found_in(text) == []


def test_a_name_that_is_marked_once_is_found_wherever_it_stands():
    text = (
        "ILSE STILES shall lead. Stiles's fee is the Purchase Price. Stremick pays, "
        "for Stremick Foods, Inc.\nBy: /s/ Ilse Stiles\nAttn: Mr. Price\nAttn: Sam Stremick and "
        "Josh Dubofsky"
    )

    names = [words for _, words in found_in(text)]

    assert names == [
        "ILSE STILES",
        "Stiles",
        "Ilse Stiles",
        "Price",
        "Sam Stremick",
        "Josh Dubofsky",
    ]


def test_a_signer_is_found_where_joined_lines_run_on_into_the_company():
    assert found_in("Attn: Ilse Stiles Corvane Inc.")[0][1].startswith("Ilse Stiles")


def test_a_phone_number_stops_before_the_number_of_the_page():
    assert found_in("Phone: 713-745-1898   48") == [("phone", "713-745-1898")]


def test_items_are_in_order_apart_and_true_to_their_offsets():
    pieces = " ".join(unlabelled(passage)[0] for passage in PASSAGES).split(" ")
    chance, total = random.Random(8), 0
    for _ in range(150):
        starts = (chance.randrange(len(pieces)) for _ in range(6))
        text = chance.choice(" \n\t").join(" ".join(pieces[at : at + 7]) for at in starts)
        end = 0
        for item in find_personal(text):
            assert end <= item.span.start < item.span.end
            assert text[item.span.start : item.span.end] == item.words
            end, total = item.span.end, total + 1
    assert total > 150
