"""Which issues a family raises, and how grave each is."""

from collections.abc import Iterator, Sequence
from datetime import date

from veridict.analysis.agents.records import Severity
from veridict.deal.flags.findings import counterparty, finding
from veridict.deal.flags.matching import Match, best_match, match
from veridict.deal.flags.readings import Subject
from veridict.deal.playbook import Playbook
from veridict.deal.playbook.model import Issue, Trigger
from veridict.deal.profile import DealProfile
from veridict.deal.room import Room
from veridict.results.cells import Evidence
from veridict.results.dates import Life
from veridict.results.deal import RedFlag
from veridict.results.families import Family

_ENDED = (Life.EXPIRED, Life.TERMINATED)
_MOST_EVIDENCE = 4


def raise_flags(
    families: Sequence[Family], room: Room, profile: DealProfile, playbook: Playbook, as_of: date
) -> tuple[RedFlag, ...]:
    """The gravest first; then in the playbook's order, and the largest customer first."""
    places = {key: place for place, key in enumerate(playbook.issues)}
    shares = {f.id: f.deal.value.share for f in families if f.deal and f.deal.value}

    def order(flag: RedFlag) -> tuple[int, bool, bool, int, float]:
        weight = (flag.severity.rank, not flag.likely, not flag.reaches_buyer)
        return *weight, places[flag.issue], -shares.get(flag.family, 0)

    def flags_of(family: Family) -> list[RedFlag]:
        return _flags(Subject(family, room, profile, playbook, as_of))

    none: list[RedFlag] = []
    raised = (room.faults.attempt("red flags", family, flags_of, none) for family in families)
    return tuple(sorted((flag for flags in raised for flag in flags), key=order))


def _flags(subject: Subject) -> list[RedFlag]:
    issues = subject.playbook.issues
    raised = {}
    for key, issue in issues.items():
        if issue.enabled and (best := min(_triggered(issue, subject), key=_doubted, default=None)):
            raised[key] = _flag(key, *best, subject)
    return [
        flag
        for key, flag in raised.items()
        if not any(_says_it_better(raised.get(other), flag) for other in issues[key].unless_raised)
    ]


def _doubted(triggered: tuple[Trigger, Match]) -> tuple[bool, bool]:
    return triggered[1].remoteness


def _says_it_better(other: RedFlag | None, flag: RedFlag) -> bool:
    """A remote possibility hides nothing, and neither does a note for the chart."""
    return bool(other and other.likely >= flag.likely and other.severity is not Severity.LOW)


def _triggered(issue: Issue, subject: Subject) -> Iterator[tuple[Trigger, Match]]:
    for trigger in issue.when:
        found = match(trigger, subject)
        if found and _is_worth_raising(trigger, found, subject):
            yield trigger, found


def _is_worth_raising(trigger: Trigger, found: Match, subject: Subject) -> bool:
    if trigger.side_known and not found.likely:
        return False
    term = subject.family.term
    if term.status in _ENDED and not trigger.life:
        return not term.settled and found.moves_deals and not found.against
    return not found.against or found.moves_deals


def _flag(key: str, trigger: Trigger, found: Match, subject: Subject) -> RedFlag:
    issue, side = subject.playbook.issues[key], subject.profile.side
    structure = subject.playbook.structures[subject.profile.structure]
    spread = best_match(issue.binds_affiliates, subject)
    may_reach = structure.reaches_buyer and spread is not None
    outlived = subject.family.term.status in _ENDED and not trigger.life
    doubts = (
        outlived and "The contract seems to have ended.",
        found.doubt,
        spread and spread.doubt,
    )
    doubt = next((doubt for doubt in doubts if doubt), None)
    why = issue.why.for_side(side)
    return RedFlag(
        id=f"{subject.family.id}-{key}",
        family=subject.family.id,
        issue=key,
        title=trigger.title or issue.title,
        area=issue.area or subject.playbook.areas[subject.sides.stance],
        severity=_severity(issue, trigger, found, subject, may_reach),
        settled=doubt is None,
        doubt=doubt,
        likely=found.likely and not outlived,
        counterparty=counterparty(subject),
        finding=finding(trigger.says, found, spread, subject),
        summary=trigger.summary or issue.summary,
        why=f"{why} {structure.carries}" if issue.carries else why,
        action=issue.action.for_side(side),
        protection=issue.protection,
        reaches_buyer=bool(may_reach and spread and spread.follows_from(found)),
        provisions=found.provisions,
        evidence=found.evidence[:_MOST_EVIDENCE] or _parties_evidence(trigger, subject),
    )


def _parties_evidence(trigger: Trigger, subject: Subject) -> tuple[Evidence, ...]:
    """For a flag that follows from who the parties are. What is absent cannot be quoted."""
    if trigger.absent or trigger.lacks:
        return ()
    first = subject.room.papers[subject.family.documents[0]]
    return first.file.fact_evidence.get("parties", ())[:_MOST_EVIDENCE]


def _severity(
    issue: Issue, trigger: Trigger, found: Match, subject: Subject, may_reach_buyer: bool
) -> Severity:
    risen = [
        rise.to for rise in issue.rises if (m := match(rise, subject)) and m.follows_from(found)
    ]
    rank = min(severity.rank for severity in [trigger.severity or issue.severity, *risen])
    if subject.position and subject.position.material is False and not may_reach_buyer:
        rank += 1
    return list(Severity)[min(rank, Severity.LOW.rank)]
