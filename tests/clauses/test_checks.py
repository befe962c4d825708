from dataclasses import replace

from tests.support.outlines import read
from veridict.clauses.checks import ProblemKind, check_outline, structure_flags
from veridict.clauses.model import Outline
from veridict.documents.model import Box, Flag, FlagKind, Line, Page, PageSource

DOCUMENT, OUTLINE = read("1. Goods. ... ... ...\n2. Price. ... ... ...\n3. Terms. ... ... ...")
FIRST, SECOND, THIRD = OUTLINE.clauses


def kinds(validation):
    return {problem.kind for problem in validation.errors}


def test_a_sound_outline_passes():
    validation = check_outline(DOCUMENT, OUTLINE)
    assert (validation.is_valid, validation.error_count, validation.coverage_ratio) == (True, 0, 1)
    assert structure_flags(DOCUMENT, validation) == ()


def test_text_counted_twice_does_not_make_up_for_text_left_out():
    validation = check_outline(DOCUMENT, Outline((FIRST, replace(SECOND, span=FIRST.span), THIRD)))
    assert round(validation.coverage_ratio, 2) == 0.67
    assert kinds(validation) == {
        ProblemKind.INCOMPLETE_COVERAGE,
        ProblemKind.OVERLAPPING_CLAUSES,
        ProblemKind.ORPHANED_TEXT,
    }
    assert [flag.kind for flag in structure_flags(DOCUMENT, validation)] == [FlagKind.STRUCTURE]


def test_a_clause_that_breaks_off_is_reported_but_a_lead_in_is_not():
    broken = read("1. Goods. The Buyer shall pay for the\n2. Price. ...")
    lead_in = read("1. Goods. The Buyer shall pay for the\n(a) oak; and\n(b) ash.")
    assert kinds(check_outline(*broken)) == {ProblemKind.MALFORMED_BOUNDARY}
    assert check_outline(*lead_in).is_valid


def test_every_page_is_accounted_for():
    lines = tuple(Line(c.span, Box(c.index + 1, 0, 0, 1, 1)) for c in OUTLINE.clauses)
    sources = [PageSource.TEXT] * 3 + [PageSource.BLANK, PageSource.UNREAD]
    pages = tuple(Page(number, source) for number, source in enumerate(sources, 1))
    document = replace(DOCUMENT, lines=lines, pages=pages)
    assert check_outline(document, Outline((FIRST, THIRD))).errors[-1].pages == (2, 5)


def test_a_page_that_the_reader_has_flagged_is_not_flagged_again():
    unread = replace(DOCUMENT, pages=(Page(1, PageSource.UNREAD),))
    flagged = replace(unread, flags=(Flag(FlagKind.UNREAD_PAGES, "Not read.", (1,)),))
    assert structure_flags(unread, check_outline(unread, OUTLINE))[0].pages == (1,)
    assert structure_flags(flagged, check_outline(flagged, OUTLINE)) == ()
