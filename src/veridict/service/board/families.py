"""One family: its documents, what the deal sets off in it, and its flags."""

import datetime
from dataclasses import dataclass

from veridict.analysis.agents.records import Severity
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.decisions.records import Topic
from veridict.reports.families import cautions
from veridict.results.cells import Mark
from veridict.results.deal import RedFlag
from veridict.results.documents import Party
from veridict.results.families import Member
from veridict.results.positions import Action, Outcome, Position, Step, Structure
from veridict.service.access.permits import Permit
from veridict.service.board.briefs import result_for
from veridict.service.board.current import detail_of, on_board
from veridict.service.board.details import Detail
from veridict.service.board.listing import FamilyLine, line_of
from veridict.service.board.quoting import Quotation, quotations
from veridict.service.board.snapshot import Board
from veridict.service.board.subjects import Subject, version_of


@dataclass(frozen=True, slots=True)
class MemberShown:
    subject: Subject
    version: str
    document_id: str | None
    path: str
    kind: Kind
    label: str
    date: datetime.date | None
    cautions: tuple[str, ...]
    evidence: tuple[Quotation, ...]
    """The words by which it names its agreement."""
    mark: Mark | None


@dataclass(frozen=True, slots=True)
class ActionShown:
    subject: Subject
    version: str
    action: Action
    settled: bool
    reason: str
    doubt: str | None
    depends_on: tuple[str, ...]
    evidence: tuple[Quotation, ...]
    steps: tuple[Step, ...]
    by_structure: dict[Structure, Outcome]
    mark: Mark | None


@dataclass(frozen=True, slots=True)
class FlagShown:
    subject: Subject
    version: str
    title: str
    severity: Severity
    settled: bool
    dismissed: bool
    doubt: str | None
    finding: str
    why: str
    recommendation: str
    provisions: tuple[str, ...]
    evidence: tuple[Quotation, ...]
    mark: Mark | None


@dataclass(frozen=True, slots=True)
class FamilyShown:
    row: FamilyLine
    parties: tuple[Party, ...]
    members: tuple[MemberShown, ...]
    action: ActionShown | None
    flags: tuple[FlagShown, ...]


def family_shown(permit: Permit, family_id: str) -> FamilyShown:
    def read(board: Board) -> FamilyShown:
        detail = detail_of(permit, board, family_id)
        family = detail.family
        return FamilyShown(
            row=line_of(board.rows[family_id], board),
            parties=family.parties if family else (),
            members=tuple(_member(each, detail) for each in (family.members if family else ())),
            action=_action(family.deal, detail) if family and family.deal else None,
            flags=tuple(_flag(each, detail) for each in (*detail.flags, *detail.dismissed)),
        )

    return on_board(permit, read)


def _member(member: Member, detail: Detail) -> MemberShown:
    subject = Subject(Topic.FAMILY, detail.id, detail.id_of(member.path))
    return MemberShown(
        subject=subject,
        version=version_of(detail, subject),
        document_id=subject.document_id,
        path=member.path,
        kind=member.kind,
        label=member.label,
        date=member.date,
        cautions=tuple(cautions(member)),
        evidence=quotations([member.link] if member.link else [], detail),
        mark=member.mark,
    )


def _action(position: Position, detail: Detail) -> ActionShown:
    subject = Subject(Topic.ACTION, detail.id)
    return ActionShown(
        subject=subject,
        version=version_of(detail, subject),
        action=result_for(position).action,
        settled=position.settled,
        reason=position.reason,
        doubt=position.doubt,
        depends_on=position.depends_on,
        evidence=quotations(position.evidence, detail),
        steps=position.steps,
        by_structure={
            structure: outcome.model_copy(update={"action": result_for(outcome).action})
            for structure, outcome in position.by_structure.items()
        },
        mark=position.mark,
    )


def _flag(flag: RedFlag, detail: Detail) -> FlagShown:
    subject = Subject(Topic.FLAG, detail.id, key=flag.issue)
    return FlagShown(
        subject=subject,
        version=version_of(detail, subject),
        title=flag.title,
        severity=flag.severity,
        settled=flag.settled,
        dismissed=flag in detail.dismissed,
        doubt=flag.doubt,
        finding=flag.finding,
        why=flag.why,
        recommendation=flag.action,
        provisions=flag.provisions,
        evidence=quotations(flag.evidence, detail),
        mark=flag.mark,
    )
