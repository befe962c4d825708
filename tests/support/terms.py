"""Reads the terms of a clause set in a short agreement, through the real readers."""

from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract
from veridict.analysis.terms import read_terms
from veridict.clauses.outline import build_outline
from veridict.clauses.sentences import sentences
from veridict.documents.model import Span
from veridict.documents.reading import read_document

PARTIES = {"Supplier": "Orvanta Castings LLC", "Customer": "Pellwick Foods Inc."}


def contract_of(text):
    document = read_document(text.encode(), "agreement.txt")
    outline = build_outline(document)
    return Contract(document, outline, read_facts(document, outline))


def agreement(body, parties=PARTIES):
    named = " and ".join(f'{name} ("{role}")' for role, name in parties.items())
    return contract_of(
        f"AGREEMENT\n\nThis Agreement is made on March 3, 2025 between {named}.\n\n"
        f"1. Notices under this Agreement must be in writing.\n\n{body}\n"
    )


def span_of(contract, words):
    start = contract.document.text.index(words)
    return Span(start, start + len(words))


def clause_terms(provision, text, parties=PARTIES, quoted=slice(3)):
    """The terms of one clause, with some of its sentences as the evidence."""
    contract = agreement(f"2. {text}\n\n3. This Agreement may be signed in counterparts.", parties)
    evidence = sentences(contract.document.text, span_of(contract, text))[quoted]
    return read_terms(provision, contract, evidence)
