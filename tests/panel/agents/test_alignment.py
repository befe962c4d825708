import random

import pytest

from veridict.analysis.agents.records import Item
from veridict.documents.model import Span
from veridict.panel.agents.alignment import Claim, align


def claim(start, end, value="", description="", name=None):
    return Claim(Item(span=Span(start, end)), (value,), description, name)


def aligned(*replies):
    motions = []
    for juror, claims in enumerate(replies):
        align(motions, juror, claims)
    return [list(motion.claims.values()) for motion in motions]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (claim(0, 100), claim(40, 60), True),
        (claim(0, 100), claim(50, 150), True),
        (claim(0, 100), claim(90, 190), False),
        (claim(0, 100), claim(100, 200), False),
        (claim(0, 100, "Buyer"), claim(0, 100, "Seller"), True),
        (claim(0, 50, name="fee"), claim(90, 120, name="fee"), True),
        (claim(0, 50, name="fee"), claim(0, 50, name="site"), False),
    ],
)
def test_two_claims_are_one_item_if_they_rest_on_the_same_words(first, second, same):
    assert (len(aligned([first], [second])) == 1) is same


def test_items_with_one_quote_are_told_apart_by_their_values_and_words():
    pay, ship = claim(0, 90, "Buyer", "pay"), claim(0, 90, "Seller", "ship the pans")
    pack = claim(0, 90, "Seller", "pack the pans")
    packs = claim(0, 90, "Seller", "Seller shall pack")

    assert aligned([pay, ship, pack], [packs, pay]) == [[pay, pay], [pack, packs], [ship]]


def test_a_chain_of_overlaps_does_not_drift_to_other_words():
    assert list(map(len, aligned([claim(0, 40)], [claim(0, 100)], [claim(60, 100)]))) == [2, 1]


@pytest.mark.parametrize("seed", range(30))
def test_loose_quotes_of_the_same_sentences_find_one_another(seed):
    rng = random.Random(seed)

    def quote(sentence):
        start = 100 * sentence
        span = start + rng.randint(-10, 30), start + rng.randint(70, 110)
        return claim(*span, value=rng.choice("ab"), description=rng.choice(("pay", "ship")))

    named = [rng.sample(range(1, 9), rng.randint(0, 8)) for _ in range(6)]

    motions = aligned(*([quote(sentence) for sentence in reply] for reply in named))

    votes = [[(c.item.span.start + 10) // 100 for c in claims] for claims in motions]
    every = [sentence for reply in named for sentence in reply]
    assert sorted(votes) == [[sentence] * every.count(sentence) for sentence in sorted(set(every))]


@pytest.mark.parametrize("seed", range(30))
def test_every_claim_is_counted_once_whatever_the_order_of_a_reply(seed):
    rng = random.Random(seed)

    def any_claim():
        start = rng.randrange(0, 60, 5)
        return claim(start, start + rng.randrange(5, 40, 5), rng.choice("ab"), rng.choice("xy"))

    replies = [[any_claim() for _ in range(rng.randint(0, 7))] for _ in range(5)]
    motions = []
    for juror, claims in enumerate(replies):
        align(motions, juror, claims)

    for juror, claims in enumerate(replies):
        placed = [motion.claims[juror] for motion in motions if juror in motion.claims]
        assert len(placed) == len(set(placed)) and set(placed) == set(claims)
    assert all(c.item.span.overlaps(m.first.item.span) for m in motions for c in m.claims.values())
    assert aligned(*(rng.sample(r, len(r)) for r in replies)) == aligned(*replies)
