from tests.support.word import definition, instance, item, level, paragraph, style, word_file
from veridict.documents.reading import read_document

LEVELS = (level(0, "%1."), level(1, "%1.%2"), level(2, "(%3)", "lowerLetter"))
LIST = definition(*LEVELS) + instance()


def numbers(*body, numbering=LIST, **parts):
    text = read_document(word_file(*body, numbering=numbering, **parts), "a.docx").text
    return [line.removesuffix("x").strip() for line in text.split("\n")]


def items(*levels, list_id=1):
    return "".join(item("x", depth, list_id) for depth in levels)


def test_inner_levels_restart_after_an_outer_one():
    assert numbers(items(0, 1, 2, 2, 1, 2, 0, 1)) == [
        *("1.", "1.1", "(a)", "(b)", "1.2", "(a)", "2.", "2.1")
    ]


def test_a_skipped_outer_level_counts_as_used():
    assert numbers(items(1, 0)) == ["1.1", "2."]


def test_a_second_instance_of_a_list_goes_on_counting():
    assert numbers(items(0), items(0, list_id=2), numbering=LIST + instance(2)) == ["1.", "2."]


def test_a_start_override_restarts_the_count_once():
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    numbering = LIST + instance(2, overrides=restart)
    assert numbers(items(0), items(0, 1, 0, list_id=2), numbering=numbering) == [
        *("1.", "7.", "7.1", "8.")
    ]


def test_an_instance_can_replace_a_level():
    override = f'<w:lvlOverride w:ilvl="0">{level(0, "Part %1", "upperLetter")}</w:lvlOverride>'
    assert numbers(items(0), numbering=definition(*LEVELS) + instance(overrides=override)) == [
        "Part A"
    ]


def test_a_level_can_count_on_through_the_whole_document():
    unbroken = level(1, "%2.", extra='<w:lvlRestart w:val="0"/>')
    numbering = definition(level(0, "%1.", "upperRoman"), unbroken) + instance()
    assert numbers(items(0, 1, 0, 1), numbering=numbering) == ["I.", "1.", "II.", "2."]


def test_legal_numbering_turns_an_articles_numeral_into_digits():
    article = level(0, "ARTICLE %1", "upperRoman", start=4)
    section = level(1, "Section %1.%2", "decimalZero", extra="<w:isLgl/>")
    assert numbers(items(0, 1), numbering=definition(article, section) + instance()) == [
        *("ARTICLE IV", "Section 4.01")
    ]


def test_a_style_carries_its_list_to_the_styles_based_on_it():
    in_list = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    styles = style("Clause", in_list) + style("Wide", '<w:basedOn w:val="Clause"/>')
    linked = level(1, "%1.%2", extra='<w:pStyle w:val="Clause"/>')
    body = [paragraph("x", f'<w:pStyle w:val="{name}"/>') for name in ("Clause", "Wide")]
    switched_off = item("x", list_id=0, properties='<w:pStyle w:val="Clause"/>')
    numbering = definition(LEVELS[0], linked) + instance()
    assert numbers(*body, switched_off, numbering=numbering, styles=styles) == ["1.1", "1.2", ""]


def test_a_list_style_leads_to_its_definition():
    numbering = definition('<w:styleLink w:val="Legal"/>', *LEVELS)
    numbering += definition('<w:numStyleLink w:val="Legal"/>', id=1) + instance(of=1)
    assert numbers(items(0, 1), numbering=numbering) == ["1.", "1.1"]


def test_a_deleted_clause_and_a_lone_section_break_take_no_number():
    deleted = item("<w:del/>", properties="<w:rPr><w:del/></w:rPr>")
    assert numbers(items(0), deleted, item("", properties="<w:sectPr/>"), items(0)) == ["1.", "2."]


def test_a_clause_that_is_only_struck_out_keeps_the_later_numbers_as_shown():
    struck = item("<w:r><w:rPr><w:strike/></w:rPr><w:t>Gone.</w:t></w:r>")
    assert numbers(items(0), struck, items(0)) == ["1.", "3."]


def test_a_numbering_field_counts_in_the_list():
    field = item('<w:fldSimple w:instr="LISTNUM \\l 3"/>', 1)
    assert numbers(items(0), field, items(2)) == ["1.", "1.1 (a)", "(b)"]


def test_a_missing_list_or_a_circle_of_styles_loses_no_text():
    styles = style("A", '<w:basedOn w:val="B"/>') + style("B", '<w:basedOn w:val="A"/>')
    circular = paragraph("x", '<w:pStyle w:val="A"/>')
    assert numbers(items(0, list_id=9), items(8), circular, styles=styles) == ["", "", ""]
