"""The passages likeliest to hold each provision, beyond the few that a finding quotes."""

from collections.abc import Mapping

from veridict.analysis.findings import Contract
from veridict.analysis.provisions import provisions
from veridict.documents.model import Span
from veridict.panel.excerpts import ROOM

MOST_CANDIDATES = 10


def candidates(contract: Contract) -> Mapping[str, tuple[Span, ...]]:
    """Best first, by the two jurors that read every passage. None for a short contract."""
    from veridict.analysis.jury.passages import cut_passages
    from veridict.analysis.jury.rules import apply_rules
    from veridict.analysis.jury.shipped import shipped_jury
    from veridict.analysis.jury.shortlist import promise

    shown_whole = len(contract.document.text) <= ROOM
    passages = [] if shown_whole else cut_passages(contract.document, contract.outline)
    if not passages:
        return dict.fromkeys(provisions(), ())
    scores = promise(shipped_jury().linear.skim(passages).scores, apply_rules(passages))
    ranking = (-scores).argsort(axis=0, kind="stable")[:MOST_CANDIDATES]
    return {
        key: tuple(passages[row].span for row in ranking[:, column])
        for column, key in enumerate(provisions())
    }
