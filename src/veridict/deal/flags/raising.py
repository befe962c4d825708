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

    subjects = (Subject(family, room, profile, playbook, as_of) for family in families)
    return tuple(sorted((flag for subject in subjects for flag in _flags(subject)), key=order))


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
    reach = spread if structure.reaches_buyer else None
    words, why = finding(trigger.says, found, subject), issue.why.for_side(side)
    if spread:
        words += " " + _spread(not spread.against, bool(reach), subject)
    doubt = found.doubt or (spread and spread.doubt) or None
    if subject.family.term.status in _ENDED and not trigger.life:
        doubt = "The contract seems to have ended."
    return RedFlag(
        id=f"{subject.family.id}-{key}",
        family=subject.family.id,
        issue=key,
        title=issue.title,
        area=issue.area,
        severity=_severity(issue, trigger, subject, may_reach_buyer=bool(reach)),
        settled=doubt is None,
        doubt=doubt,
        likely=found.likely and (subject.family.term.status not in _ENDED or bool(trigger.life)),
        counterparty=counterparty(subject),
        finding=words,
        summary=trigger.summary or issue.summary,
        why=f"{why} {structure.carries}" if issue.carries else why,
        action=issue.action.for_side(side),
        protection=issue.protection,
        reaches_buyer=bool(reach and not reach.against),
        provisions=found.provisions,
        evidence=found.evidence[:_MOST_EVIDENCE],
    )


def _spread(likely: bool, reaches_buyer: bool, subject: Subject) -> str:
    if not likely:
        return "It may extend to the target's affiliates."
    group = (
        f"{subject.profile.buyer} and its group" if subject.profile.buyer else "the buyer's group"
    )
    when = "after closing" if reaches_buyer else "if the contract is taken on"
    return f"It extends to affiliates, and so to {group} {when}."


def _severity(issue: Issue, trigger: Trigger, subject: Subject, may_reach_buyer: bool) -> Severity:
    risen = [
        rise.to for rise in issue.rises if (found := match(rise, subject)) and not found.against
    ]
    rank = min(severity.rank for severity in [trigger.severity or issue.severity, *risen])
    if subject.position and subject.position.material is False and not may_reach_buyer:
        rank += 1
    return list(Severity)[min(rank, Severity.LOW.rank)]
