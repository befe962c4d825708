"""What a finished review says of the deal on standard output."""

from collections import Counter
from collections.abc import Iterator

from veridict.analysis.agents.records import Severity
from veridict.reports.outcomes import ACTIONS, STRUCTURES, tally
from veridict.results.review import Review


def advice_lines(review: Review) -> Iterator[str]:
    yield from review.notices
    if incomplete := sum(bool(family.missing) for family in review.families):
        yield f"Families that lack a member: {incomplete:,} of {len(review.families):,}."
    if index := review.index:
        yield (
            f"Against the index: {len(index.absent):,} listed but absent, "
            f"{len(index.unlisted):,} present but not listed."
        )
    if (deal := review.deal) is None:
        if review.likely_target:
            yield f"The target looks like {review.likely_target[0]}"
        yield "For consents and red flags, fill in the profile that `veridict init` writes."
        return
    if review.families and not any(f.deal and f.deal.sides.target for f in review.families):
        yield "No contract has the target as a party. Check its names in the deal profile."
    counts = tally(review, deal.profile.structure).counts
    results = (f"{counts[a]:,} {words.lower()}" for a, words in ACTIONS.items() if counts[a])
    yield f"{STRUCTURES[deal.profile.structure]}: {', '.join(results) or 'no contracts'}."
    yield f"Red-flag findings: {', '.join(_findings(review)) or 'none established'}."
    if revenue := deal.revenue:
        yield f"Revenue at risk: {revenue.at_risk:.0%}, and {revenue.in_doubt:.0%} in doubt."


def _findings(review: Review) -> list[str]:
    """Grouped and counted as in the red-flag report."""
    from veridict.deal.flags.matters import group_flags

    likely = (m for m in group_flags(review) if any(flag.likely for flag in m.flags))
    levels = Counter(matter.severity for matter in likely)
    del levels[Severity.LOW]
    return [f"{levels[severity]:,} {severity}" for severity in Severity if levels[severity]]
