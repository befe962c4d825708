"""From the verdicts on a sample to the review's certificate."""

from collections import defaultdict

from veridict.analysis.findings import State
from veridict.deal.audit.bounds import most_wrong
from veridict.deal.audit.sample import (
    CONFIDENCE,
    Audit,
    Lots,
    drawn,
    drawn_of,
    lots_of,
    next_draw,
    risk_at,
    wrong_among,
)
from veridict.results.cells import Cell
from veridict.results.certificate import Certificate, Stratum
from veridict.results.review import Review


def with_audit(review: Review, audit: Audit | None) -> Review:
    """Takes the jury's own answers, before any decision. A cell judged wrong is unsettled."""
    if audit is None:
        return review
    opened: defaultdict[str, dict[str, Cell]] = defaultdict(dict)
    for entry in wrong_among(list(drawn(review, audit)), audit):
        opened[entry.file.path][entry.provision] = entry.cell.model_copy(update={"settled": False})
    files = tuple(
        file.model_copy(update={"provisions": file.provisions | opened[file.path]})
        for file in review.documents
    )
    return review.model_copy(update={"documents": files, "certificate": certify(review, audit)})


def certify(review: Review, audit: Audit) -> Certificate:
    return certify_among(lots_of(review, audit.seed), audit)


def certify_among(lots: Lots, audit: Audit) -> Certificate:
    found, false_findings = _stratum(lots, audit, State.FOUND)
    not_found, misses = _stratum(lots, audit, State.NOT_FOUND)
    verdicts = audit.standing_verdicts()
    sample = (entry for state in State for entry in drawn_of(lots[state], audit, state))
    names = {verdicts[entry.check].by for entry in sample if entry.check in verdicts}
    return Certificate(
        seed=audit.seed,
        confidence=CONFIDENCE,
        wanted=audit.wanted,
        checked_by=tuple(sorted(names)),
        found=found,
        not_found=not_found,
        error_bound=(false_findings + misses) / max(1, found.cells + not_found.cells),
        missed_bound=misses,
    )


def _stratum(lots: Lots, audit: Audit, state: State) -> tuple[Stratum, int]:
    """With the most of its cells that can be wrong."""
    entries, verdicts = lots[state], audit.standing_verdicts()
    sample = drawn_of(entries, audit, state)
    checked = sum(entry.check in verdicts for entry in sample)
    wrong = len(wrong_among(sample, audit))
    # Leaving the unchecked out would reward skipping the hard ones.
    doubted, risk = wrong + len(sample) - checked, risk_at(audit.draws.get(state, 1))
    most = most_wrong(doubted, len(sample), len(entries), risk)
    needed, _ = next_draw(entries, audit, state)
    stratum = Stratum(
        cells=len(entries),
        drawn=len(sample),
        checked=checked,
        wrong=wrong,
        error_bound=most / max(1, len(entries)),
        more_to_draw=max(0, needed - len(sample)),
    )
    return stratum, most
