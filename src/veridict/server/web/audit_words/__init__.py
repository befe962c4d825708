"""The audit log as a person reads it."""

from veridict.server.web.audit_words.lines import Line, lines_of

__all__ = ["Line", "lines_of"]
