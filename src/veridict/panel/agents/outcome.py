"""The items as a vote leaves them."""

from dataclasses import dataclass, replace

from veridict.analysis.agents.records import FieldVote, Item, VotedOut
from veridict.panel.agents.alignment import ItemT, Motion
from veridict.panel.agents.brief import Brief
from veridict.panel.agents.hearing import BUILT_IN, YES, Hearing, Question, heard, presence, value
from veridict.panel.agents.source import Source
from veridict.voting.jury import decided


@dataclass(frozen=True)
class Outcome:
    items: tuple[Item, ...]
    """Those that were upheld, and those left undecided."""
    voted_out: tuple[VotedOut, ...] = ()
    completeness: FieldVote | None = None


def outcome_of(hearing: Hearing[ItemT], brief: Brief[ItemT], source: Source) -> Outcome:
    """A proposal of a model's that was voted down stays in the ledger alone."""
    items, voted_out = [], []
    for motion in hearing.motions:
        present = _count(hearing, "present", presence(motion))
        claim = motion.claims.get(BUILT_IN)
        if not hearing.is_voted_out(motion):
            items.append(_kept(hearing, motion, brief, present))
        elif claim and brief.claims_absence(claim.item, source):
            # A juror that was shown one clause cannot know what the whole contract lacks.
            items.append(_kept(hearing, motion, brief, replace(present, decided=False)))
        elif claim:
            span, told = claim.item.span, claim.description
            voted_out.append(
                VotedOut(span=span, votes=(present,), agent=brief.agent, description=told)
            )
    return Outcome(tuple(items), tuple(voted_out), _count(hearing, brief.agent.value, heard))


def is_built_in(item: Item) -> bool:
    return not item.votes or item.votes[0].tally.ballots[0].value == YES


def is_doubted(item: Item) -> bool:
    """Whether models alone proposed it, and have not agreed that it is there."""
    return not is_built_in(item) and not item.votes[0].decided


def _count(hearing: Hearing[ItemT], field: str, question: Question) -> FieldVote:
    tally = hearing.tally(question)
    return FieldVote(field, tally, decided(tally, hearing.k))


def _kept(
    hearing: Hearing[ItemT], motion: Motion[ItemT], brief: Brief[ItemT], present: FieldVote
) -> ItemT:
    """The claim that best fits the winning values gives the prose; the earliest, among equals."""
    votes = [_count(hearing, field.name, value(motion, i)) for i, field in enumerate(brief.closed)]
    winners = [_winner(vote, motion, i) for i, vote in enumerate(votes)]
    telling = [i for i, field in enumerate(brief.closed) if not field.is_grade]
    claims = list(motion.claims.values())
    author = max(claims, key=lambda claim: [claim.values[i] == winners[i] for i in telling])
    item = author.item
    for i, field in enumerate(brief.closed):
        voter = next(claim for claim in (author, *claims) if claim.values[i] == winners[i])
        item = replace(item, **{n: getattr(voter.item, n) for n in (field.name, *field.carries)})
    return replace(item, votes=(present, *votes))


def _winner(vote: FieldVote, motion: Motion[ItemT], index: int) -> str:
    """Only a decided vote overrules the built-in juror."""
    if not vote.decided and BUILT_IN in motion.claims:
        return motion.claims[BUILT_IN].values[index]
    return vote.tally.standings()[0][0]
