"""The lawyer's corrections to the families."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from veridict.deal.families.matching import Node
from veridict.deal.room import Paper


@dataclass(frozen=True, slots=True)
class Fix:
    """A lawyer's word that a document belongs with another, or with None stands alone."""

    document_id: str
    belongs_with: str | None


def upheld(preferred: Mapping[str, Paper], fixes: Sequence[Fix]) -> dict[str, Paper]:
    """A version that the lawyer has put elsewhere is a document in its own right."""
    fixed = {fix.document_id: fix.belongs_with for fix in fixes}
    return {id: best for id, best in preferred.items() if fixed.get(id, best.id) == best.id}


def apply_fixes(
    fixes: Sequence[Fix], nodes: Sequence[Node], preferred: Mapping[str, Paper]
) -> None:
    by_id = {node.paper.id: node for node in nodes if node.paper}
    by_id |= {id: by_id[best.id] for id, best in preferred.items()}
    for fix in fixes:
        node, other = by_id.get(fix.document_id), by_id.get(fix.belongs_with or "")
        if node is None or fix.document_id in preferred:
            continue
        if fix.belongs_with is None:
            _set_apart(node, nodes)
        elif other and other.root is not node.root:
            # What hangs on it moves with it.
            node.parent, node.link = other, None
        node.certain = True


def _set_apart(node: Node, nodes: Sequence[Node]) -> None:
    """The rest of its family stays together."""
    parent = node.parent
    for child in [each for each in nodes if each.parent is node]:
        child.parent = parent
        parent = parent or child
    node.parent = node.link = None
