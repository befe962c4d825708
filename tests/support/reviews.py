"""Builds finished reviews, and the documents behind them, without running a jury."""

from hashlib import sha256
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from veridict.analysis.findings import State
from veridict.analysis.provisions import provisions
from veridict.deal.queue import build_queue
from veridict.documents.builder import DocumentBuilder, PrintedLine
from veridict.documents.model import Box, Page, PageSource, Span
from veridict.results.cells import Cell, Evidence, Vote
from veridict.results.documents import ReviewedFile, Status
from veridict.results.families import Family, Member
from veridict.results.review import ErrorChoice, Review

ABSENT = Cell(state=State.NOT_FOUND, settled=True, probability=0.001, evidence=())


class Draft:
    """One contract of a `Room`. Each page is a list of paragraphs; None is a page not read."""

    def __init__(self, path, pages, format, facts):
        self.path, self.facts, self.cells = path, facts, {}
        self.document = _document(pages, format)
        self.original = _pdf(path, pages) if format == "pdf" else repr((path, pages)).encode()
        self.id = sha256(self.original).hexdigest()

    def quote(self, words, section=None):
        start = self.document.text.index(words)
        span = Span(start, start + len(words))
        return Evidence(
            path=self.path,
            quote=self.document.cut(span),
            page=self.document.page_at(start),
            section=section,
            start=span.start,
            end=span.end,
        )

    def finds(self, provision, *quotes, section=None, **fields):
        votes = (Vote(juror="rules", value="found", weight=2.5),)
        self.cells[provision] = Cell(
            **{"state": State.FOUND, "settled": True, "probability": 0.995, "votes": votes}
            | {"lead": 2.5, "lead_needed": 2.0}
            | {"evidence": tuple(self.quote(words, section) for words in quotes)}
            | fields
        )
        return self

    def doubts(self, provision, *quotes, probability, **fields):
        state = State.FOUND if probability >= 0.5 else State.NOT_FOUND
        fields |= {"state": state, "settled": False, "probability": probability, "lead_needed": 4.0}
        return self.finds(provision, *quotes, **fields)

    def record(self):
        return ReviewedFile(
            path=self.path,
            status=Status.REVIEWED,
            document_id=self.id,
            format=self.document.format,
            page_count=len(self.document.pages) or None,
            provisions=dict.fromkeys(provisions(), ABSENT) | self.cells,
            **self.facts,
        )


class Room:
    """Gives a `Review`, and serves as its `Sources`, noting each document that is asked for."""

    def __init__(self):
        self.drafts, self.others, self.loaded = [], [], []

    def contract(self, path, *pages, format="pdf", **facts):
        self.drafts.append(Draft(path, pages, format, facts))
        return self.drafts[-1]

    def file(self, path, status, reason, **fields):
        self.others.append(ReviewedFile(path=path, status=status, reason=reason, **fields))

    def review(self):
        files = [draft.record() for draft in self.drafts] + self.others
        unsettled = sum(not cell.settled for file in files for cell in file.provisions.values())
        choices = (
            ErrorChoice(max_error=0.005, cells_to_review=unsettled + 7),
            ErrorChoice(max_error=0.01, cells_to_review=unsettled),
        )
        return Review(max_error=0.01, error_choices=choices, documents=tuple(files))

    def document(self, document_id):
        return self._load(document_id).document

    def original(self, document_id):
        return self._load(document_id).original

    def _load(self, document_id):
        self.loaded.append(document_id)
        return next(draft for draft in self.drafts if draft.id == document_id)


def with_families(review):
    """Each contract as a family of its own, and the queue that follows."""
    families = tuple(
        Family(
            id=file.document_id,
            title=file.title or file.path,
            parties=file.parties,
            documents=(file.path,),
            members=(Member(path=file.path, kind="agreement", label=file.title or "Agreement"),),
            provisions=file.provisions,
        )
        for file in review.documents
        if file.status is Status.REVIEWED
    )
    review = review.model_copy(update={"families": families})
    return review.model_copy(update={"queue": build_queue(review, {})})


def _document(pages, format):
    builder = DocumentBuilder()
    for number, paragraphs in enumerate(pages, 1):
        for text in paragraphs or ():
            if format == "pdf":
                builder.add_printed([PrintedLine(text, Box(number, 0.1, 0.1, 0.9, 0.2))])
            else:
                builder.add(text)
    sources = (PageSource.TEXT if page else PageSource.UNREAD for page in pages)
    numbered = [Page(number, source) for number, source in enumerate(sources, 1)]
    return builder.build(format, numbered if format == "pdf" else ())


def _pdf(path, pages):
    output = BytesIO()
    canvas = Canvas(output, invariant=True)
    canvas.setTitle(ascii(path))
    for paragraphs in pages:
        for index, text in enumerate(paragraphs or ()):
            canvas.drawString(50, 780 - 14 * index, ascii(text[:100]))
        canvas.showPage()
    canvas.save()
    return output.getvalue()
