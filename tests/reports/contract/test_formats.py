from urllib.parse import unquote

import pytest

from tests.support.dossiers import ASSIGN, CAP, EXIT, PAY, Study, pdf_pages, vote
from veridict.documents.model import Flag, FlagKind
from veridict.reports.contract.files import write_contract_report
from veridict.reports.contract.formats import as_html, as_pdf
from veridict.reports.deliver import write_deliverables
from veridict.results.documents import Party

MARKUP = '<script>alert(1)</script> #panic("x") $a^2$ *b* ] @c \\u0041 {{ 7 * 7 }}'


def troubled(**facts):
    split = vote("severity", False, ("built-in", "high"), ("a:one", "low"))
    study = Study(flags=(Flag(FlagKind.UNREAD_PAGES, "One page gave no text.", (4,)),), **facts)
    study.risk(CAP, favours=("Supplier",)).departure(EXIT, "low", "termination_for_convenience.fee")
    study.risk(ASSIGN, "medium", "other", votes=(vote("present", True, ("built-in", "yes")), split))
    study.draft.finds("cap_on_liability", CAP).doubts("exclusivity", PAY, probability=0.2)
    return study


@pytest.fixture
def opened(visit, tmp_path):
    """The study's page, in a workspace that has since been moved."""

    def open_page(study):
        summary = write_contract_report(study.dossier(), tmp_path / "first")
        write_deliverables(study.room.review(), study.room, tmp_path / "first")
        return visit((tmp_path / "first").rename(tmp_path / "Moved #2") / summary.report)

    return open_page


def test_the_page_leads_with_what_was_not_read_and_the_rating(opened):
    page = opened(troubled())
    assert "Partly unread (p. 4)" in page.inner_text(".warning")
    assert "High 6.8 of 10" in page.inner_text(".verdict")
    assert "Favours Supplier" in page.inner_text(".finding")
    assert "Exclusivity" in page.inner_text("#questions")
    assert "high 1 (built-in) against low 1 (a:one)" in page.locator(".clause").last.inner_text()


def test_a_quote_is_one_click_from_its_page_of_the_pdf(opened, tmp_path):
    study = troubled()
    href = opened(study).locator("blockquote a").first.evaluate("link => link.href")
    copy = tmp_path / "Moved #2" / "sources" / f"{study.draft.id}.pdf"
    assert unquote(href) == unquote(f"{copy.as_uri()}#page=2")
    assert copy.is_file()


def test_without_pages_every_citation_leads_to_its_words(opened):
    page = opened(troubled(format="docx"))
    targets = page.locator("main a[href]").evaluate_all("all => all.map(link => link.hash)")
    assert all(page.locator(target).count() == 1 for target in targets)
    page.locator("blockquote a").first.click()
    assert page.inner_text(":target + mark") == CAP


def test_the_clauses_can_be_narrowed_to_those_with_issues(opened):
    page = opened(Study().risk(CAP))
    page.get_by_label("With issues or doubts").check()
    assert page.locator(".clause:visible .text").all_inner_texts() == [f"3. Liability. {CAP}"]


def test_markup_in_a_contract_stays_text(opened):
    study = Study(MARKUP, title=MARKUP, parties=(Party(name=MARKUP, role=None),))
    study.risk(MARKUP, risk_description=MARKUP)
    page = opened(study)
    assert {page.inner_text(part) for part in ("h1", "dd", ".finding h3", "mark")} == {MARKUP}
    assert MARKUP in pdf_pages(as_pdf(study.report()).data)[0]


def test_the_executive_level_keeps_every_finding_and_doubt_and_drops_the_clauses():
    study = troubled(format="docx")
    report = study.report().executive()
    html, pdf = as_html(report).decode(), " ".join(pdf_pages(as_pdf(report).data))
    for words in ("The risk other.", "convenience.fee.", "Partly unread", "Exclusivity", CAP):
        assert words in html
        assert words in pdf
    assert PAY not in html + pdf
    assert f'href="../contracts/{study.draft.id}.html#q{study.span(CAP).start}"' in html


def test_the_detailed_pdf_has_each_clause_its_votes_and_the_librarys_wording():
    pages = pdf_pages(as_pdf(troubled().report()).data)
    assert "Supply.pdf Detailed report Clause analysis" in pages[-1]
    assert f"{len(pages)} of {len(pages)}" in pages[-1]
    for words in (PAY, "UNDECIDED", "found 2.5 (rules)", "liability is limited alike"):
        assert words in pages[-1]


def test_a_clause_longer_than_a_page_is_printed_to_its_end():
    long = " ".join(f"word{number}" for number in range(3000))
    text = " ".join(pdf_pages(as_pdf(Study(long).risk(long).report()).data))
    assert set(long.split()) <= set(text.split())


def test_a_contract_with_little_known_of_it_still_has_a_report():
    report = Study(format="text", title=None, parties=(), agreement_date=None).report()
    (page,) = pdf_pages(as_pdf(report.executive()).data)
    assert "No issue found" in page


def test_a_fact_in_doubt_is_not_stated_flatly():
    study = Study(open_facts=("agreement_date",))
    study.draft.doubts("governing_law", probability=0.2)
    page = pdf_pages(as_pdf(study.report().executive()).data)[0]
    assert page.count("(in doubt)") == 2


def test_writing_again_leaves_the_files_alone_and_sums_the_risk_up(tmp_path):
    write_contract_report(troubled().dossier(), tmp_path)
    before = {path: path.stat().st_ino for path in tmp_path.glob("contracts/*")}
    summary = write_contract_report(troubled().dossier(), tmp_path)
    assert {path: path.stat().st_ino for path in tmp_path.glob("contracts/*")} == before
    assert {path.suffix for path in before} == {".json", ".html"}
    assert (summary.rating, summary.high, summary.medium, summary.low) == ("HIGH", 1, 1, 1)
    assert (summary.headline, summary.open_questions) == ("The risk one_sided_cap.", 3)
