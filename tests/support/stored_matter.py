"""One small matter that uses every stored shape, built without a reader or a jury.

`python -m tests.support.stored_matter NAME` freezes it, as this release stores it, under
tests/store/frozen/NAME. Do that whenever a table or a shape changes, and never edit one.
"""

import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime
from hashlib import sha256
from pathlib import Path

from veridict.analysis.agents import records as agents
from veridict.analysis.findings import (
    Doubt,
    Facts,
    Finding,
    Party,
    State,
    StatedDate,
    Terms,
    Verdict,
)
from veridict.analysis.particulars.passages import Passage
from veridict.answers.columns import records as own
from veridict.clauses.model import Clause, Definition, Method, Outline, Part, Reference
from veridict.clauses.taxonomy import ClauseType
from veridict.deal.audit import sample as audit
from veridict.deal.decisions import records as log
from veridict.deal.lists.register import Register, Slot
from veridict.documents.builder import DocumentBuilder, PrintedLine
from veridict.documents.model import BlockKind, Box, Flag, FlagKind, Page, PageSource, Span, Style
from veridict.llm.asking import Subject
from veridict.llm.ledger import Call, Progress, Recorded
from veridict.llm.metrics import Decision
from veridict.results.assemble import Outcome, RoomFile
from veridict.results.cells import Ruling
from veridict.results.columns import AnswerType, ColumnValue
from veridict.results.documents import Status
from veridict.results.positions import Action, Structure
from veridict.store import shapes
from veridict.store.records import Heard, Origin, Recipe, Retry, Work
from veridict.store.store import Store
from veridict.voting.tally import Ballot, Tally

FROZEN = Path(__file__).parents[1] / "store" / "frozen"
MASTER_KEY = bytes(range(32))

PREAMBLE = "Agreement of 03/04/2025 with Zanzibar Ströme GmbH (“Supplier”)."
WORDING = "Supplier shall not assign this Agreement, save under Section 9."
ORIGINAL = f"%PDF {PREAMBLE} {WORDING}".encode()
ID, LOCKED_ID = sha256(ORIGINAL).hexdigest(), sha256(b"locked").hexdigest()


def _document():
    builder = DocumentBuilder()
    style = Style(emphasis=9, scale=1.25, indent=18.0, centered=True, level=1)
    builder.add_printed(
        [PrintedLine(PREAMBLE, Box(1, 0.1, 0.2, 0.9, 0.22))], BlockKind.HEADING, style
    )
    builder.add_printed([PrintedLine(f"4.2 {WORDING}", Box(2, 0.1, 0.5, 0.8, 0.52))])
    pages = [Page(1, PageSource.TEXT), Page(2, PageSource.OCR, 0.75)]
    return builder.build("pdf", pages, [Flag(FlagKind.WEAK_SCAN, "A page is faint.", (2,))])


DOCUMENT = _document()


def span_of(words):
    start = DOCUMENT.text.index(words)
    return Span(start, start + len(words))


_FRONT, _BODY = (block.span for block in DOCUMENT.blocks)
OUTLINE = Outline(
    (
        Clause(0, None, _FRONT, _FRONT, 0, None, None, Part.FRONT, Method.LAYOUT, 0.5),
        Clause(
            1,
            None,
            _BODY,
            _BODY,
            _BODY.start + 4,
            "4.2",
            "Quillon",
            Part.BODY,
            Method.NUMBERING,
            1.0,
        ),
    ),
    (Definition("Supplier", _FRONT),),
    (Reference(span_of("Section 9"), "9", None),),
)
FACTS = Facts(
    "Marzipan Supply Agreement",
    "Supply",
    (Party("Zanzibar Ströme GmbH", "Supplier", ("ZS",), span_of("Zanzibar Ströme GmbH")),),
    agreement_date=StatedDate(date(2025, 3, 4), span_of("03/04/2025"), ambiguous=True),
    governing_law="Liechtenstein",
)
OUTCOME = Outcome(Status.REVIEWED, None, "pdf", 2, DOCUMENT.flags, FACTS)
LOCKED = Outcome(Status.UNREADABLE, "It has a password.")
_VALUES = {"bound": ("Supplier",), "on": True, "days": 30, "share": 50.0, "law": "Ur", "fee": None}
FINDINGS = [
    Finding(
        "anti_assignment",
        State.FOUND,
        0.9999,
        (span_of(WORDING),),
        Tally((Ballot("rules", "found", 2.0), Ballot("linear", "found", 40.5))),
        Terms(_VALUES, ("days",), (_FRONT,)),
    ),
    Finding(
        "change_of_control",
        State.NOT_FOUND,
        0.25,
        (span_of(WORDING),),
        Tally((Ballot("linear", "not_found", 0.01),)),
        doubts=(Doubt.WEAK_SCAN,),
    ),
    Finding(
        "audit_rights",
        State.NOT_FOUND,
        0.0,
        (_FRONT,),
        Tally((Ballot("linear", "not_found", 40.0),)),
    ),
]
_VOTES = Tally((Ballot("ollama:m", "found"),) * 3)
_ITEM = {"span": span_of(WORDING), "votes": (agents.FieldVote("present", _VOTES, decided=True),)}
_GRAVE = {**_ITEM, "severity": agents.Severity.HIGH}
_TYPES = dict(zip(("clause_type", "runner_up"), ClauseType, strict=False))
CLAUSES = tuple(agents.ClauseAnalysis(clause=n, type_confidence=0.5, **_TYPES) for n in (0, 1))
HEARD_CLAUSES = (
    CLAUSES[0],
    replace(
        CLAUSES[1],
        summary="Supplier may not assign.",
        points=(
            agents.Point(
                **_ITEM,
                finding_type=agents.PointType.OBLIGATION,
                finding_text=WORDING,
                importance=agents.Severity.LOW,
            ),
        ),
        obligations=(agents.Obligation(**_ITEM, obligor="Supplier", obligation_description="No"),),
        caps=(agents.Cap(**_ITEM, cap_type=agents.CapType.DEDUCTIBLE, applies_to="Claims"),),
        risks=(
            agents.Risk(
                **_GRAVE,
                rule="one_sided",
                risk_type=agents.RiskType.MISSING_SAFEGUARD,
                area=agents.RiskArea.LEGAL,
                risk_description="It binds one party.",
                remediation_suggestion="Make it mutual.",
            ),
        ),
        gaps=(agents.Gap(**_GRAVE, kind=agents.GapKind.REFERENCE, term="Section 9"),),
        deviations=(
            agents.Deviation(
                **_GRAVE,
                provision="anti_assignment",
                feature="anti_assignment.mutual",
                deviation_type=agents.DeviationType.NON_STANDARD,
                description="It binds one party.",
                standard_language="Neither party may assign.",
            ),
        ),
        voted_out=(agents.VotedOut(**_ITEM, agent=agents.Agent.CAPS, description="A cap."),),
        completeness=_ITEM["votes"],
    ),
)
_DAYS = Tally((Ballot("ollama:m", "30"), Ballot("ollama:m", "unclear"), Ballot("ollama:m", "30")))
SUBJECT = Subject(ID, "cell", "change_of_control")
HEARD = Heard(
    (
        replace(FINDINGS[0], terms=replace(FINDINGS[0].terms, tallies={"days": _DAYS})),
        replace(FINDINGS[1], state=State.FOUND, verdict=Verdict(_VOTES, State.NOT_FOUND, 3)),
        FINDINGS[2],
    ),
    (Decision(SUBJECT, decided=True, votes=3, divergent=False),),
)
ORIGIN = Origin("panel", "library", complete=True)
CALL = Call(
    *("call", "key", SUBJECT, "cell", 1, 0, 0, "ollama:m", "127.0.0.1:11434", 0.0, 900),
    *(datetime(2026, 1, 2, tzinfo=UTC), Progress.ACCEPTED, 1.5, 200, 20),
)
ROOM = [
    RoomFile("Heliotrope.zip", status=Status.CONTAINER, reason="It holds other files."),
    RoomFile("Heliotrope.zip/supply.gazebo", ID),
    RoomFile("Copy of supply.pdf", ID),
    RoomFile("locked.pdf", LOCKED_ID),
]
_SOURCE = log.Source(ID, ROOM[1].path)
_VALUE = ColumnValue(shown="30 days", exact=30, unit="days")
_WORDS = log.Words(_SOURCE, WORDING, span_of(WORDING).start)
_WORDING = own.Wording(WORDING, "AH8=")
COLUMN = own.Definition(
    "Quillon", AnswerType.PERIOD, "When may Zanzibar assign?", (_WORDING,), "8f", "/Heliotrope"
)
_PASSAGE = Passage(span_of(WORDING), WORDING, 2, "4.2")
SHORTLIST = own.Shortlist(
    ("question",), (own.Candidate(_PASSAGE, _WORDING, ("question",), 0.5, _VALUE, "Two figures."),)
)
_CORRECTION = log.Entry(
    number=1,
    at=datetime(2026, 1, 3, tzinfo=UTC),
    by="Reviewer",
    note="Zanzibar is bound.",
    ruling=Ruling.CORRECTED,
    source=_SOURCE,
    about=log.About(log.Topic.CELL, "anti_assignment"),
    summary="Assignment: found",
    basis=log.Basis((ID,), (_SOURCE,), ("anti_assignment",), 1, Structure.ASSET_PURCHASE, "ZS"),
    reading=log.Reading(State.FOUND, (_WORDS,), _VALUES, ("days",)),
    action=Action.CONSENT,
    severity=agents.Severity.HIGH,
    belongs_with=_SOURCE,
    column=log.ColumnReading(COLUMN.id, (_WORDS,), _VALUE, (_WORDS,)),
)
DECISIONS = [_CORRECTION, replace(_CORRECTION, number=2, reading=None, withdraws=1)]
AUDIT = audit.Audit(
    7,
    0.05,
    {State.FOUND: "8f"},
    {State.FOUND: 2},
    (audit.Verdict("C1", True, "AB", _CORRECTION.at),),
)
REQUESTS = Register({"digest": Slot(3, 2, date(2026, 1, 4))})
_RECIPE = Recipe("reader", "analyser", "machine")


def fill(matter):
    matter.add_original(ID, ORIGINAL)
    matter.add_original(LOCKED_ID, b"locked")
    work = [
        Work(ID, len(ORIGINAL), ".gazebo", "1", _RECIPE),
        Work(LOCKED_ID, 6, ".pdf", "2", _RECIPE),
    ]
    matter.set_room(ROOM, work)
    matter.save_text(ID, shapes.DOCUMENT.pack(DOCUMENT), Retry.NEVER)
    packed = shapes.OUTLINE.pack(OUTLINE), shapes.CLAUSES.pack(CLAUSES)
    matter.save_analysis(ID, OUTCOME, Retry.NEVER, FINDINGS, *packed)
    matter.save_refusal(LOCKED_ID, LOCKED, Retry.ON_ANOTHER_MACHINE)
    matter.runs.finish(matter.runs.start("0.1.0", 2))
    return matter


def hear(matter):
    matter.ledger.save(CALL, WORDING)
    matter.hearings.save(ID, ORIGIN, HEARD, shapes.CLAUSES.pack(HEARD_CLAUSES))
    return matter


def decide(matter):
    matter.columns.add(COLUMN, 1)
    matter.columns.save(1, ID, "recipe", SHORTLIST)
    matter.decisions.append(DECISIONS)
    matter.memos.put(shapes.AUDIT, AUDIT)
    matter.memos.put(shapes.REQUESTS, REQUESTS)
    return matter


def filled(matter):
    return decide(hear(fill(matter)))


def assert_holds_the_sample(matter):
    assert matter.room() == ROOM
    assert matter.original(ID) == ORIGINAL
    assert matter.document(ID) == DOCUMENT
    assert matter.outline(ID) == OUTLINE
    assert matter.outcome(ID) == OUTCOME
    assert matter.outcome(LOCKED_ID) == LOCKED
    assert matter.clause_analyses(ID) == HEARD_CLAUSES
    assert matter.hearings.heard(ID) == HEARD
    assert matter.ledger.find("key", ID) == Recorded(CALL, WORDING)
    assert matter.decisions.entries() == DECISIONS
    assert matter.columns.definitions() == {1: COLUMN}
    assert matter.columns.shortlists(1, "recipe") == {ID: SHORTLIST}
    assert matter.memos.get(shapes.AUDIT) == AUDIT
    assert matter.memos.get(shapes.REQUESTS) == REQUESTS
    # True is not 1, nor 50 50.0.
    assert repr(matter.built_in_findings(ID)) == repr(FINDINGS)
    assert [work.finished for work in matter.all_work().values()] == [True, True]


def freeze(name):
    for kind, key in (("plain", None), ("sealed", MASTER_KEY)):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            with Store.in_folder(folder, key) as store:
                decide(hear(fill(store.only_matter())))
            with closing(sqlite3.connect(folder / "store.db")) as connection:
                connection.execute("VACUUM")
            (FROZEN / name).mkdir(parents=True, exist_ok=True)
            with zipfile.ZipFile(
                FROZEN / name / f"{kind}.zip", "x", zipfile.ZIP_DEFLATED
            ) as frozen:
                for path in sorted(folder.rglob("*")):
                    frozen.write(path, path.relative_to(folder))


if __name__ == "__main__":
    freeze(sys.argv[1])
