import pytest

from tests.support.hearings import (
    AGREEMENT,
    DELIVER,
    RESELL,
    analysis_of,
    duty,
    hear,
    in_turn,
    standings,
)
from veridict.analysis.agents.records import Agent
from veridict.llm.asking import Rejection
from veridict.llm.ledger import Progress

QUOTE, NUMBER = Rejection.QUOTE_NOT_IN_SOURCE, Rejection.NUMBER_NOT_IN_SOURCE


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"quote": "The Supplier shall insure the Goods"}, QUOTE),
        ({"quote": RESELL}, QUOTE),
        ({"quote": ""}, QUOTE),
        ({"deadline": "within ninety (90) days"}, QUOTE),
        ({"consequences_of_breach": "The Customer may cancel"}, QUOTE),
        ({"obligor": "Harlow Freight Ltd"}, QUOTE),
        ({"obligor": "Supplier and Guarantor"}, QUOTE),
        ({"obligor": "arrival"}, QUOTE),
        ({"obligation_description": "Supplier shall deliver in 45 days."}, NUMBER),
        ({"obligation_description": " "}, Rejection.OFF_SCHEMA),
        ({"confidence": 0.9}, Rejection.OFF_SCHEMA),
    ],
)
def test_one_bad_item_rejects_the_whole_reply_and_another_is_drawn(fault, reason):
    answers = in_turn([duty(), duty(**fault)], [duty()])

    heard = hear([analysis_of(DELIVER, Agent.OBLIGATIONS)], answers)

    (item,) = heard.analysis.obligations
    assert heard.outcomes == [reason, *[Progress.ACCEPTED] * 3]
    assert "openai:00" not in [ballot.juror for ballot in item.votes[0].tally.ballots]


@pytest.mark.parametrize(
    ("quote", "description"),
    [
        ("resell the Goods", "Customer shall not resell the Goods."),
        (RESELL, "Customer shall resell the Goods."),
    ],
)
def test_a_dropped_not_is_no_vote(quote, description):
    sound = duty(RESELL, obligor="Customer", obligation_description="Customer may not resell.")
    dropped = sound | {"quote": quote, "obligation_description": description}

    heard = hear([analysis_of(RESELL, Agent.OBLIGATIONS)], in_turn([dropped], [sound]))

    assert heard.outcomes[0] is QUOTE
    assert standings(heard.analysis.obligations[0], "present") == {"yes": 4}


def test_an_item_of_a_list_can_be_quoted_without_the_not_of_its_lead_in():
    words = "store the Goods outdoors"
    sound = duty(words, obligor="Customer", obligation_description=f"Customer shall not {words}.")
    dropped = sound | {"obligation_description": f"Customer shall {words}."}

    heard = hear([analysis_of(words, Agent.OBLIGATIONS)], in_turn([dropped], [sound]))

    (item,) = heard.analysis.obligations
    assert standings(item, "obligation_description") == {"a prohibition": 4, "a duty to act": 1}
    assert "shall not" in item.obligation_description


@pytest.mark.parametrize(
    ("clause", "changes"),
    [
        ("The receiving party shall return all samples.", {"obligor": "Receiving party"}),
        ("The arbitrator shall give written reasons.", {"obligor": "Arbitrator"}),
        ("Harlow Freight shall collect the Goods.", {"obligor": "Harlow Freight"}),
        ("Both parties shall attend each test.", {"obligor": "Supplier and Customer"}),
        ("The Supplier shall ship by [***].", {"deadline": "[***]"}),
    ],
)
def test_a_true_reply_is_not_rejected_for_how_the_contract_is_written(clause, changes):
    text = AGREEMENT.replace(RESELL, clause)
    reply = duty(clause, obligation_description=clause, **changes)

    before = analysis_of(clause, Agent.OBLIGATIONS, text)

    assert hear([before], in_turn([reply]), text=text, seats=1, k=1).outcomes == [Progress.ACCEPTED]
