"""The caps agent: ceilings, baskets and excluded kinds of loss, with their carve-outs."""

from veridict.analysis.agents.caps.reading import read_caps

__all__ = ["read_caps"]
