"""What a contract says of itself: its title, type, parties, dates and governing law."""

from veridict.analysis.facts.reading import read_facts

__all__ = ["read_facts"]
