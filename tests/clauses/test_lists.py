from tests.support.outlines import clause_with, numbers, read


def cited(letters):
    items = "\n".join(f"({letter}) ..." for letter in letters.split())
    return [number.removeprefix("1") for number in numbers(f"1. Duties\n{items}")[1:]]


def test_items_nest_and_return():
    assert cited("a i A B ii b") == ["(a)", "(a)(i)", "(a)(i)(A)", "(a)(i)(B)", "(a)(ii)", "(b)"]


def test_i_after_h_is_a_letter():
    assert cited("a b c d e f g h i j")[-2:] == ["(i)", "(j)"]


def test_i_after_h_is_a_numeral_when_ii_follows():
    assert cited("a b c d e f g h i ii i")[-3:] == ["(h)(i)", "(h)(ii)", "(i)"]


def test_an_item_on_its_sections_line_is_an_item():
    assert numbers("4.1 (a) the Buyer shall pay; and\n(b) ...") == ["4.1", "4.1(a)", "4.1(b)"]


def test_limbs_within_a_sentence_stay_in_it():
    assert numbers("1. The Buyer shall (a) pay; (b) collect; and (c) Insure the Goods.") == ["1"]


def test_a_wrapped_figure_in_brackets_is_no_item():
    assert numbers("1. Term. The Buyer shall pay within thirty\n(30) days of delivery.") == ["1"]


def test_flush_text_belongs_to_the_lead_in_and_not_to_the_last_item():
    text = """
        8.1 Termination. The Buyer may terminate if the Supplier:
        (a) becomes insolvent; or
        (b) sells its business,
        provided that the Buyer has first given thirty days' notice.
    """
    document, outline = read(text)
    flush = clause_with("provided that", text)
    assert (flush.parent, outline.section_at(flush.span.start)) == (0, "8.1")
    assert document.cut(outline.clauses[0].span).endswith("if the Supplier:")


def test_indentation_tells_flush_text_from_an_items_second_paragraph():
    opening = "8.1 Exit.\n> (a) ...\n> (b) ...\n"
    closing = "Notice must be given in writing to the other party."
    assert clause_with("Notice", f"{opening}> {closing}").number == "8.1(b)"
    assert clause_with("Notice", opening + closing).number is None


def test_the_limbs_of_a_definition_are_cited_by_its_section():
    text = '1.1 Terms.\n"Loss" means:\n(a) any cost; or\n(b) any fine.\n"Site" means the depot.'
    _, outline = read(text)
    assert [clause.parent for clause in outline.clauses] == [None, 0, 1, 1, 0]
    assert numbers(text) == ["1.1"]
