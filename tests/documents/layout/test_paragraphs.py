import pytest

from tests.support.pdfs import BOLD, CAP, CLAUSES, Paper, blocks, page_of
from veridict.documents.model import BlockKind


@pytest.mark.parametrize(
    "layout",
    [{}, {"gap": 0}, {"leading": 26, "gap": 0}, {"width": 190, "justify": True}],
    ids=["spaced", "solid", "double-spaced", "narrow and justified"],
)
def test_lines_join_into_their_paragraphs(layout):
    assert blocks(page_of(CLAUSES, **layout).read()) == CLAUSES


def lines(*texts, font="Times-Roman"):
    paper = Paper()
    for number, text in enumerate(texts):
        paper.line_of(text, y=700 - 13 * number, font=font)
    return blocks(paper.read())


FULL = (
    "The Customer shall pay each undisputed invoice "
    "that the Supplier sends to it under this Agreement"
)


@pytest.mark.parametrize(
    ("ending", "following"),
    [
        (" or Section", "9.2 Fees within a month."),
        (" within sixty", "(60) days."),
        (" unless (a) it is late, or", "(b) it is wrong."),
        (" to Acme Inc.", "and to nobody else."),
    ],
)
def test_a_number_or_a_full_stop_at_a_line_break_does_not_end_a_sentence(ending, following):
    assert lines(FULL + ending, following) == [f"{FULL}{ending} {following}"]


def test_list_items_and_contents_entries_stay_apart():
    texts = ["The Supplier shall:", "(a) deliver the goods; and", "(b) install them."]
    texts += ["Definitions " + "." * 140 + " 2", "Closing " + "." * 146 + " 5"]
    assert lines(*texts) == texts


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("termina-", "tion", "termination"),
        ("non-", "exclusive", "non-exclusive"),
        ("Sub-", "Licensee", "Sub-Licensee"),
        ("pre-", "or post-closing", "pre- or post-closing"),
        ("in-", "voice", "invoice"),
        ("2024-", "25", "2024-25"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_in_a_compound(head, tail, word):
    assert lines(f"{FULL} {head}", f"{tail} rights.") == [f"{FULL} {word} rights."]


def test_a_sentence_joins_across_a_page_break_and_its_footnote():
    paper = page_of([CAP])
    paper.line_of(FULL + " to", y=120)
    paper.line_of("1 Note to draft: confirm the account.", y=95, size=8)
    paper.showPage()
    paper.line_of("Acme Limited.")
    document = paper.read()
    assert blocks(document)[1] == FULL + " to Acme Limited."
    assert document.blocks[2].kind is BlockKind.FOOTNOTE
    assert document.page_at(document.text.index("Acme")) == 2


def test_a_clause_number_far_from_its_text_stays_with_it():
    paper = page_of([CAP[4:]], x=200, width=340)
    paper.line_of("8.2")
    assert blocks(paper.read()) == [CAP]


@pytest.mark.parametrize("underlined", [False, True])
def test_a_run_in_heading_is_emphasis(underlined):
    paper = Paper()
    start = paper.line_of("5.1 ")
    end = paper.line_of("Late Fees.", x=start, font="Times-Roman" if underlined else BOLD)
    if underlined:
        paper.setLineWidth(0.5)
        paper.line(start, 698.5, end, 698.5)
    paper.line_of(" Interest runs daily.", x=end)
    document = paper.read()
    assert document.text[: document.blocks[0].style.emphasis] == "5.1 Late Fees."


def test_a_title_is_large_and_centered_and_a_sub_clause_is_indented():
    paper = Paper()
    paper.setFont(BOLD, 22)
    paper.drawCentredString(306, 730, "LEASE")
    paper.line_of("(a) Rent is due monthly.", x=108, y=paper.paragraphs(CLAUSES))
    title, *_, item = (block.style for block in paper.read().blocks)
    assert (title.scale, title.centered) == (2.0, True)
    assert (item.indent, item.centered) == (pytest.approx(36, abs=1), False)


def test_justified_typewriter_text_is_not_taken_for_a_table():
    texts = [
        "The  Distributor  shall  not  order  or  purchase   Products  from  any",
        "source   other   than   the   Company,    and   shall    not   sell  to",
        "anyone   outside  the   Market   without   the   written    consent  of",
        "the Company.",
    ]
    assert lines(*texts, font="Courier") == [" ".join(" ".join(texts).split())]
