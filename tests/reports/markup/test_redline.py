import random
from datetime import UTC, datetime
from io import BytesIO

import docx
import pytest
from docx.oxml.parser import parse_xml

from tests.support.word import NAMESPACES, paragraph, row, run, word_file
from veridict.documents.docx.package import W
from veridict.documents.model import Span
from veridict.documents.reading import read_document
from veridict.reports.markup.drafting import Proposal
from veridict.reports.markup.edits import edits_between
from veridict.reports.markup.redline import redline
from veridict.reports.markup.tracking import Reviser
from veridict.reports.word.saving import saved

OLD = "Supplier may not assign this Agreement without the consent of Customer."
NEW = "Neither party may assign this Agreement without the prior consent of the other party."
US = Reviser("Our <Firm>", datetime(2027, 1, 15, tzinfo=UTC))
THEIRS = 'w:id="7" w:author="Theirs" w:date="2026-01-01T00:00:00Z"'


def word(*body):
    document = docx.Document()
    for element in list(parse_xml(f"<w:body {NAMESPACES}>{''.join(body)}</w:body>")):
        document.element.body.sectPr.addprevious(element)
    return saved(document)


def text_of(data):
    return read_document(data, "file.docx").text


def redlined(data, old=OLD, new=NEW):
    document = read_document(data, "file.docx")
    start = document.text.index(old)
    proposal = Proposal(Span(start, start + len(old)), old, new, "Assignment. A comment.")
    return redline(data, document, [proposal], US)


def rejected(data):
    document = docx.Document(BytesIO(data))
    for mark in document.element.xpath(f"//w:*[@w:author='{US.name}']"):
        for struck in list(mark) if mark.tag == W + "del" else ():
            mark.addprevious(struck)
            for text in struck.findall(W + "delText"):
                text.tag = W + "t"
        mark.getparent().remove(mark)
    return saved(document)


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def reference(shown):
    code = "<w:r><w:instrText> REF party </w:instrText></w:r>"
    return field("begin") + code + field("separate") + run(shown) + field("end")


EDITABLE = {
    "among other sentences": paragraph(f"Fees are fixed. {OLD} Notices are in writing."),
    "numbered by its style": paragraph(OLD, '<w:pStyle w:val="ListNumber"/>'),
    "in a table": f"<w:tbl>{row('Assignment', OLD)}</w:tbl>",
    "in a link": paragraph(f'<w:hyperlink w:anchor="a">{run(OLD)}</w:hyperlink>'),
    "with hard spaces": paragraph(OLD.replace("may not", "may\xa0 not")),
    "after a tab": paragraph(f"<w:r><w:t>7.1</w:t><w:tab/><w:t>{OLD}</w:t></w:r>"),
    "in their insertion": paragraph(f"<w:ins {THEIRS}>{run(OLD + ' More.')}</w:ins>"),
    "around their deletion": paragraph(
        f"{run(OLD[:13])}<w:del {THEIRS}><w:r><w:delText>so </w:delText></w:r></w:del>"
        + run(OLD[13:])
    ),
    "in a look they changed": paragraph(
        run(OLD, f"<w:b/><w:rPrChange {THEIRS}><w:rPr/></w:rPrChange>")
    ),
    "beside a field": paragraph(run(OLD[:23]) + reference(OLD[23:30]) + run(OLD[30:])),
}


@pytest.mark.parametrize("body", EDITABLE.values(), ids=EDITABLE)
def test_accepting_gives_the_new_text_and_rejecting_ours_gives_the_original(body):
    original = word(body)
    data = redlined(original).data
    assert text_of(data) == text_of(original).replace(OLD, NEW)
    assert text_of(rejected(data)) == text_of(original)
    root = docx.Document(BytesIO(data)).element
    ids = root.xpath("//w:*[@w:author]/@w:id")
    assert len(ids) == len(set(ids))
    assert not root.xpath("//w:ins//w:ins | //w:del//w:t")
    assert bool(root.xpath("//w:*[@w:author='Theirs']")) == ("Theirs" in body)


def test_only_the_words_that_differ_are_marked_in_their_own_look_with_a_comment():
    document = docx.Document(BytesIO(redlined(word(paragraph(run(OLD, "<w:i/>")))).data))
    root = document.element
    assert root.xpath("//w:delText/text()") == ["Supplier may not", " consent of Customer"]
    assert len(root.xpath("//w:ins/w:r/w:rPr/w:i")) == len(root.xpath("//w:ins")) == 2
    assert set(root.xpath("//@w:date")) == {"2027-01-15T00:00:00Z"}
    (comment,) = document.comments
    assert (comment.author, comment.text) == (US.name, "Assignment. A comment.")
    assert root.xpath("//w:commentReference/@w:id") == [str(comment.comment_id)]


UNCERTAIN = {
    "said twice": word(paragraph(OLD), paragraph(OLD)),
    "a field would be cut": word(paragraph(reference(OLD[:8]) + run(OLD[8:]))),
    "hidden words within": word(paragraph(run(OLD[:9]) + run("x ", "<w:vanish/>") + run(OLD[9:]))),
    "a package that only we can read": word_file(paragraph(OLD)),
}


@pytest.mark.parametrize("data", UNCERTAIN.values(), ids=UNCERTAIN)
def test_words_that_cannot_be_edited_with_certainty_are_left_for_a_rider(data):
    result = redlined(data)
    assert (result.data, [proposal.new for proposal in result.left]) == (None, [NEW])


def test_any_change_survives_any_splitting_into_runs():
    chance, words = random.Random(5), [*NEW.split(), "(30)", "non-renewal,", "party’s"]
    for _ in range(15):
        old = " ".join(chance.choices(words, k=20))
        kept = (w if chance.random() < 0.8 else chance.choice(words) for w in old.split())
        new = " ".join(w for w in ("So", *kept, "ends.") if chance.random() < 0.9)
        text = old
        for edit in reversed(edits_between(old, new)):
            text = text[: edit.start] + edit.text + text[edit.end :]
        assert text == new
        cuts = [0, *sorted(chance.sample(range(len(old)), 6)), len(old)]
        runs = (run(old[cuts[n] : cuts[n + 1]], "<w:b/>" * (n % 2)) for n in range(7))
        data = redlined(word(paragraph("".join(runs))), old, new).data
        assert (text_of(data), text_of(rejected(data))) == (new, old)
