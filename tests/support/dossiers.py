"""A short contract for which a test says what the jury and the agents found."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pypdfium2

from tests.support.reviews import Room
from veridict.analysis.agents.records import (
    ClauseAnalysis,
    Deviation,
    DeviationType,
    FieldVote,
    Gap,
    GapKind,
    Risk,
    RiskArea,
    RiskType,
    Severity,
)
from veridict.clauses.outline import build_outline
from veridict.clauses.taxonomy import ClauseType
from veridict.documents.model import Span
from veridict.reports.contract.build import contract_report
from veridict.reports.contract.dossier import Dossier
from veridict.results.documents import Party
from veridict.voting.tally import Ballot, Tally

PAY = "Customer shall pay the Fees within thirty days of each Invoice."
CAP = "The liability of Supplier shall not exceed US$250,000."
EXIT = "Supplier may end this Agreement at any time."
ASSIGN = "Customer shall not assign this Agreement."
PARTIES = (Party(name="Alder Ltd", role="Supplier"), Party(name="Birch Inc.", role="Customer"))


class Study:
    def __init__(self, *more, path="Sales/Supply.pdf", format="pdf", **facts):
        self.room = Room()
        self.draft = self.room.contract(
            path,
            ['1. Definitions. "Fees" means the sums due.', f"2. Payment. {PAY}"],
            [f"3. Liability. {CAP}", f"4. Termination. {EXIT}"],
            [
                f"5. Assignment. {ASSIGN}",
                *(f"{n}. Other. {text}" for n, text in enumerate(more, 6)),
            ],
            format=format,
            **{"title": "Supply Agreement", "parties": PARTIES, "agreement_date": date(2025, 3, 4)}
            | facts,
        )
        self.outline = build_outline(self.draft.document)
        self.analyses = [
            ClauseAnalysis(
                clause=clause.index,
                clause_type=ClauseType.OTHER,
                type_confidence=0.9,
                runner_up=ClauseType.PAYMENT,
            )
            for clause in self.outline.clauses
        ]

    def span(self, words):
        start = self.draft.document.text.index(words)
        return Span(start, start + len(words))

    def index(self, words):
        return self.outline.clause_at(self.span(words).start).index

    def sets(self, words, **fields):
        self.analyses[self.index(words)] = replace(self.analyses[self.index(words)], **fields)
        return self

    def adds(self, name, shape, words, **fields):
        items = getattr(self.analyses[self.index(words)], name) or ()
        return self.sets(words, **{name: (*items, shape(span=self.span(words), **fields))})

    def risk(self, words, severity="high", rule="one_sided_cap", **fields):
        usual = {
            "risk_type": RiskType.MISSING_SAFEGUARD,
            "area": RiskArea.FINANCIAL,
            "risk_description": f"The risk {rule}.",
            "remediation_suggestion": "Make it mutual.",
        }
        return self.adds(
            "risks", Risk, words, rule=rule, severity=Severity(severity), **usual | fields
        )

    def departure(self, words, severity="high", feature="cap_on_liability.one_sided", **fields):
        usual = {
            "provision": feature.partition(".")[0] or "cap_on_liability",
            "deviation_type": DeviationType.LESS_PROTECTIVE,
            "description": f"The departure {feature}.",
            "standard_language": "Each party's liability is limited alike.",
            "severity": Severity(severity),
        }
        return self.adds("deviations", Deviation, words, feature=feature, **usual | fields)

    def gap(self, words, term):
        return self.adds("gaps", Gap, words, kind=GapKind.TERM, term=term, severity=Severity.MEDIUM)

    def dossier(self, **more):
        return Dossier(
            file=self.draft.record(),
            document=self.draft.document,
            outline=self.outline,
            analyses=self.analyses,
            max_error=0.01,
            analysed_at=datetime(2026, 1, 5, 9, tzinfo=UTC),
            **more,
        )

    def report(self, **more):
        return contract_report(self.dossier(**more))

    def results(self, **more):
        return self.report(**more).analysis_results

    def clause(self, words, **more):
        return self.report(**more).clauses[self.index(words)].clause_analysis


def vote(field, decided, *ballots):
    """Each ballot is a juror and its answer."""
    return FieldVote(field, Tally(tuple(Ballot(*ballot) for ballot in ballots)), decided)


def pdf_pages(data):
    document = pypdfium2.PdfDocument(data)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
