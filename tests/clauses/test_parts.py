from tests.support.outlines import PREAMBLE, SIGNED, numbers, read

AGREEMENT = f"{PREAMBLE}\n1. Goods\n1.1 ...\n{SIGNED}\nSchedule 1\n"


def test_each_part_of_a_schedule_counts_for_itself():
    text = AGREEMENT + "Part A Delivery\n1. ...\n2. ...\nPart B Audit\n1. ...\n(a) ..."
    assert numbers(text)[3:] == [
        "Part A of Schedule 1",
        "1 of Part A of Schedule 1",
        "2 of Part A of Schedule 1",
        "Part B of Schedule 1",
        "1 of Part B of Schedule 1",
        "1(a) of Part B of Schedule 1",
    ]


def test_a_reference_within_a_part_means_that_part():
    _, outline = read(
        AGREEMENT + "Part 1 Delivery\n1. ...\nPart 2 Audit\n1. ...\n"
        "2. The Buyer shall pay for an audit under paragraph 1."
    )
    assert outline.clauses[outline.references[-1].target].number == "1 of Part 2 of Schedule 1"


def test_an_agreement_scanned_behind_a_schedule_is_not_cited_as_part_of_it():
    text = AGREEMENT + f"1.1 ...\n{PREAMBLE}\n1. Term\n1.1 ..."
    assert numbers(text)[3:] == ["1.1 of Schedule 1", "1", "1.1"]


def test_a_form_of_agreement_in_a_schedule_is():
    assert numbers(AGREEMENT + f"{PREAMBLE}\n1.1 ...")[3:] == ["1.1 of Schedule 1"]
