"""What to ask the seller for, in neutral words."""

from collections.abc import Iterator, Sequence

from veridict.analysis.particulars.instruments.records import Kind, Signing
from veridict.deal.families.missing import Missing
from veridict.deal.room import Paper
from veridict.documents.model import FlagKind
from veridict.results.families import Lack, LackKind

_ASKED_FOR = {
    Signing.PARTLY_SIGNED: (LackKind.SIGNATURE, "A copy of {} signed by all parties"),
    Signing.UNSIGNED: (LackKind.SIGNATURE, "A signed copy of {}"),
    Signing.UNKNOWN: (LackKind.SIGNATURE, "A signed copy of {}, unless this copy bears signatures"),
    Signing.DRAFT: (LackKind.FINAL_TEXT, "The final, signed text of {}"),
    Signing.BLANK_FORM: (LackKind.FINAL_TEXT, "Any signed contracts on the form of {}"),
}
_ILLEGIBLE = (FlagKind.UNREAD_PAGES, FlagKind.WEAK_SCAN)


def lacks_of(papers: Sequence[Paper], missing: Sequence[Missing]) -> Iterator[Lack]:
    for each in missing:
        yield Lack(
            kind=LackKind.MEMBER, path=each.named_in, what=each.label, evidence=each.evidence
        )
    filed_apart = {" ".join(paper.particulars.instrument.label.split()[:2]) for paper in papers}
    for paper in papers:
        yield from _of_the_copy(paper)
        yield from _of_its_parts(paper, filed_apart)


def _of_the_copy(paper: Paper) -> Iterator[Lack]:
    own, name = paper.particulars.instrument, _called(paper)
    doubt = (paper.cite(own.signing_doubt),) if own.signing_doubt else ()
    # Ink is not read from a scan, so its blank lines say nothing at all.
    in_doubt = own.signing is not Signing.UNKNOWN or (doubt and not own.scanned)
    if own.signing in _ASKED_FOR and in_doubt:
        kind, what = _ASKED_FOR[own.signing]
        yield Lack(kind=kind, path=paper.path, what=what.format(name), evidence=doubt)
    flags = {flag.kind for flag in paper.file.flags}
    if FlagKind.MARKUP in flags and own.signing is not Signing.DRAFT:
        what = f"A clean copy of {name} as signed"
        yield Lack(kind=LackKind.FINAL_TEXT, path=paper.path, what=what)
    boxed = FlagKind.HIDDEN_TEXT in flags and paper.file.format == "pdf"
    if own.redactions or boxed:
        evidence = tuple(map(paper.cite, own.redactions))
        what = f"An unredacted copy of {name}"
        yield Lack(kind=LackKind.REDACTED_TEXT, path=paper.path, what=what, evidence=evidence)
    if flags.intersection(_ILLEGIBLE):
        what = f"A complete and legible copy of {name}"
        yield Lack(kind=LackKind.LEGIBLE_COPY, path=paper.path, what=what)


def _of_its_parts(paper: Paper, filed_apart: set[str]) -> Iterator[Lack]:
    own, name = paper.particulars.instrument, _called(paper)
    for exhibit in own.absent_exhibits:
        if exhibit.what not in filed_apart:
            what, evidence = f"{exhibit.what} to {name}", (paper.cite(exhibit.passage),)
            yield Lack(kind=LackKind.EXHIBIT, path=paper.path, what=what, evidence=evidence)
    for terms in own.online_terms:
        what = f"The terms at {terms.what}, in each version that has applied to {name}"
        evidence = (paper.cite(terms.passage),)
        yield Lack(kind=LackKind.ONLINE_TERMS, path=paper.path, what=what, evidence=evidence)


def _called(paper: Paper) -> str:
    name = paper.particulars.instrument.name
    return name.label if name.number else f"the {name.label or Kind.AGREEMENT}"
