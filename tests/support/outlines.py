"""Documents written in a line a block, and their outlines in a form that a test can read."""

from veridict.clauses.outline import build_outline
from veridict.documents.builder import DocumentBuilder
from veridict.documents.model import BlockKind, Style

WORDING = "The Supplier shall deliver the Goods on the agreed day."
PREAMBLE = "This Agreement is made between Alder Ltd and Birch Inc. on the date written below."
SIGNED = "IN WITNESS WHEREOF, the parties have signed this Agreement.\nBy: /s/ A. Alder"


def document_of(text):
    """`...` stands for a sentence, `**` ends the opening bold run, and leading `>` indents."""
    builder = DocumentBuilder()
    for line in filter(None, map(str.strip, text.replace(" ...", f" {WORDING}").split("\n"))):
        plain = line.lstrip("> ")
        if plain := plain.replace("**", "").strip():
            style = Style(max(0, line.lstrip("> ").find("**")), indent=18 * line.count(">"))
            kind = BlockKind.TABLE_ROW if "\t" in plain else BlockKind.PARAGRAPH
            builder.add(WORDING if plain == "..." else plain, kind, style)
    return builder.build("text")


def read(text):
    document = document_of(text)
    return document, build_outline(document)


def numbers(text):
    return [clause.number for clause in read(text)[1].clauses if clause.number]


def titles(text):
    return [clause.title for clause in read(text)[1].clauses]


def clause_with(words, text):
    document, outline = read(text)
    return outline.clause_at(document.text.index(words))
