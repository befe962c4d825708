"""How far a member's edits count."""

from dataclasses import dataclass, replace

from veridict.analysis.particulars.edits.records import Edit, Operation
from veridict.analysis.particulars.instruments.records import Kind, Signing
from veridict.deal.room import Paper
from veridict.results.families import Member


@dataclass(frozen=True, slots=True)
class Weight:
    note: str = ""
    binds: bool = True
    doubtful: bool = False
    """Whatever it touches is opened."""
    yields: bool = False
    """Where the agreement has the provision, the agreement's stands."""
    contested: bool = False
    """Where its terms conflict with the agreement's, a lawyer must say which prevail."""


def edits_of(member: Member, paper: Paper) -> list[Edit]:
    edits = paper.particulars.edits.edits
    if member.kind in (Kind.NOTICE, Kind.ASSIGNMENT):
        # These use the agreement's clauses, and so repeat them, far more than they change them.
        # What they waive, they waive for the occasion.
        return [
            replace(edit, limited=edit.limited or edit.operation is Operation.WAIVE)
            for edit in edits
            if edit.operation is not Operation.STATE
        ]
    return [edit for edit in edits if not withdraws(edit)]


def withdraws(edit: Edit) -> bool:
    return edit.operation is Operation.DELETE and edit.target.amendment is not None


def weight_of(member: Member, paper: Paper, agreement: Paper) -> Weight:
    if not member.binding:
        return Weight("A draft, which would change this if it was signed.", False, True)
    if not member.certain:
        return Weight("It is not certain that this belongs to the agreement.", doubtful=True)
    if member.signing in (Signing.UNSIGNED, Signing.PARTLY_SIGNED, Signing.DRAFT):
        return Weight("This copy is not signed by all parties.", doubtful=True)
    if member.kind is Kind.NOTICE:
        return Weight("A notice from one party may not bind the other.", doubtful=True)
    return _of_order(paper, agreement) if member.kind is Kind.ORDER else Weight()


def _of_order(order: Paper, agreement: Paper) -> Weight:
    own, rule = order.particulars.edits, agreement.particulars.edits.precedence
    overrides = any(e.operation is not Operation.STATE and e.target.is_named for e in own.edits)
    overrides |= any(edit.operation is Operation.OVERRIDE for edit in own.edits)
    express = overrides or bool(own.precedence and own.precedence.order_prevails)
    rule = rule or own.precedence
    if rule is None:
        return Weight("For this order. No clause says which prevails.", contested=not express)
    if rule.order_prevails or (express and rule.unless_express):
        return Weight("For this order, which prevails over the agreement.")
    return Weight("The order differs, but the agreement prevails.", yields=True, contested=express)
