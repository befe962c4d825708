"""The risk agent: one-sided terms, uncapped exposure, missing safeguards, unfinished drafting."""

from veridict.analysis.agents.risks.reading import read_risks

__all__ = ["read_risks"]
