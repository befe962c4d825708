"""Language models as jurors for the six agents."""

from veridict.panel.agents.clause_by_clause import hear_clauses

__all__ = ["hear_clauses"]
