"""The review queue, by what could change the advice."""

from tests.support.desk import MSA, ON_ASSIGNMENT, OTHER, Desk, with_cell
from veridict import Decision
from veridict.deal.queue import build_queue
from veridict.results.positions import Value

FILES = {"msa.txt": MSA, "other.txt": OTHER}


def doubting(*provisions, files=FILES, structure="asset_purchase"):
    def upgrade(review):
        for provision in provisions:
            review = with_cell(provision, settled=False)(review)
        return review

    desk = Desk(files, structure)
    desk.upgrade = upgrade
    return desk.run()


def subjects(questions, path="msa.txt"):
    return [question.about for question in questions if question.path == path]


def test_what_the_action_hangs_on_leads_what_could_raise_a_flag_and_the_rest_is_apart():
    queue = doubting("audit_rights", "non_compete", "anti_assignment").review.queue
    pressing = subjects(queue.pressing)
    assert pressing.index("anti_assignment") < pressing.index("non_compete")
    assert "audit_rights" in subjects(queue.rest)
    assert "audit_rights" not in pressing
    assert all(question.reason for question in (*queue.pressing, *queue.rest))


def test_of_two_like_questions_the_larger_customer_comes_first():
    review = doubting("anti_assignment").review
    for shares in ((0.1, 0.3), (0.3, 0.1)):
        families = []
        for family, share in zip(review.families, shares, strict=True):
            value = Value(name="", amount=1, currency=None, share=share, rank=1, source="")
            position = family.deal.model_copy(update={"value": value})
            families.append(family.model_copy(update={"deal": position}))
        queue = build_queue(review.model_copy(update={"families": families}), {})
        first = next(q for q in queue.pressing if q.about == "anti_assignment")
        assert first.family == families[shares.index(0.3)].id


def test_with_no_deal_the_provisions_that_move_deals_are_the_pressing_ones():
    queue = doubting("audit_rights", "anti_assignment", structure=None).review.queue
    assert "anti_assignment" in subjects(queue.pressing)
    assert "audit_rights" in subjects(queue.rest)


def test_every_open_cell_is_asked_once_and_confirming_all_that_is_asked_empties_the_queue():
    desk = doubting("audit_rights", "anti_assignment", files=FILES | {"new.txt": ON_ASSIGNMENT})
    asked = [(q.path, q.about) for q in (*desk.review.queue.pressing, *desk.review.queue.rest)]
    cells = ((f.path, *item) for f in desk.review.documents for item in f.provisions.items())
    assert len(asked) == len(set(asked))
    assert {(path, key) for path, key, cell in cells if not cell.settled} <= set(asked)
    for _ in range(3):  # A settled cell may uncover a doubt on the action or a flag.
        questions = (*desk.review.queue.pressing, *desk.review.queue.rest)
        desk.decide_all(*(Decision("confirm", q.path, q.about) for q in questions))
    assert (desk.review.queue.pressing, desk.review.queue.rest) == ((), ())
