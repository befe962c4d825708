"""Placeholders come back exactly, and redaction leaves nothing and moves nothing."""

import pickle
import random

from veridict.documents.reading import read_document
from veridict.masking.finding import find_personal
from veridict.masking.known import Known
from veridict.masking.placeholders import Placeholders
from veridict.masking.redaction import Redactor
from veridict.results.cells import Evidence

TEXT = (
    "ILSE STILES shall be paid $90,000 from March 3, 2025 by Corvane Plastics Corp.\n"
    "Write to ilse@corvane.example or call (419) 555-0142. SSN 512-44-9087.\n"
    "By: /s/ Ilse Stiles"
)
KNOWN = Known(find_personal(TEXT))


def redactor(*paths):
    made = Redactor()
    for path in paths:
        made.learn(path, TEXT)
    return pickle.loads(pickle.dumps(made))


def test_a_thing_has_one_number_whichever_part_of_the_document_is_sent():
    whole = Placeholders([TEXT], KNOWN).texts[0]

    assert whole == (
        "[PERSON_1] shall be paid $90,000 from March 3, 2025 by Corvane Plastics Corp.\n"
        "Write to [EMAIL_1] or call [PHONE_1]. SSN [NATIONAL_ID_1].\nBy: /s/ [PERSON_1_2]"
    )
    assert Placeholders(["Ask Ilse Stiles."], KNOWN).texts == ("Ask [PERSON_1].",)


def test_any_part_of_a_text_comes_back_exactly_even_beside_a_forged_placeholder():
    text, chance = f"[PERSON_1] and EMAIL_1 {TEXT}", random.Random(3)
    for _ in range(200):
        start, end = sorted(chance.sample(range(len(text) + 1), 2))
        placeholders = Placeholders([text[start:end]], KNOWN)
        assert placeholders.restore(placeholders.texts[0]) == text[start:end]


def test_a_name_marked_in_one_block_is_masked_in_the_others():
    placeholders = Placeholders(["Who is Owen Pratt?", "Attn: Owen Pratt"], Known())

    assert placeholders.texts == ("Who is [PERSON_1]?", "Attn: [PERSON_1]")
    assert placeholders.restore("PERSON_1, not [PERSON_7]") == "Owen Pratt, not [PERSON_7]"


def test_a_quote_is_masked_as_its_document_is_wherever_it_is_cut():
    masking, chance = redactor("a.txt"), random.Random(5)
    masked = masking.record(read_document(TEXT.encode(), "a.txt"))
    text = read_document(TEXT.encode(), "a.txt").text

    assert masked.text.startswith("XXXX XXXXXX shall be paid $90,000 from March 3, 2025 by Cor")
    for _ in range(200):
        start, end = sorted(chance.sample(range(len(text) + 1), 2))
        quote = Evidence(
            path="a.txt", quote=text[start:end], page=None, section=None, start=start, end=end
        )
        shown = masking.record(quote).quote
        assert len(shown) == end - start
        assert all(shown[at - start] == "X" for at in range(start, end) if masked.text[at] == "X")


def test_a_summary_that_breaks_off_inside_an_item_is_masked():
    assert redactor("a.txt").text("or call (419) 555…") == "or call (XXX) XXX…"


def test_file_names_are_masked_alike_everywhere_and_stay_distinct():
    paths = ("hr/ilse_stiles.pdf", "hr/ILSE_STILES.pdf", "hr/stiles offer.pdf", "msa.pdf")

    masked = redactor(*paths).record({path: (path, "ilse_stiles") for path in paths})

    assert list(masked) == [
        "hr/XXXX_XXXXXX.pdf",
        "hr/XXXX_XXXXXX (2).pdf",
        "hr/XXXXXX offer.pdf",
        "msa.pdf",
    ]
    assert all(value == (path, "XXXX_XXXXXX") for path, value in masked.items())
