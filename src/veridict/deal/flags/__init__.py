"""Tries each issue of the playbook on each family."""

from veridict.deal.flags.raising import raise_flags

__all__ = ["raise_flags"]
