"""Papers typed as plain lines, read by the real outline and facts."""

from veridict.analysis.facts import read_facts
from veridict.analysis.triage import triage
from veridict.clauses.outline import build_outline
from veridict.documents.builder import DocumentBuilder


def paper(text, format="text", flags=()):
    """A document with one block for each line."""
    builder = DocumentBuilder()
    for line in filter(None, map(str.strip, text.split("\n"))):
        builder.add(line)
    return builder.build(format, flags=flags)


def facts_of(text):
    document = paper(text)
    return read_facts(document, build_outline(document))


def triage_of(text, **details):
    document = paper(text, **details)
    outline = build_outline(document)
    return triage(document, outline, read_facts(document, outline))
