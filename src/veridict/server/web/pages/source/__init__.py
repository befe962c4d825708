"""The source viewer: a document with a quote highlighted, in the dock or as a whole page."""

from veridict.server.web.pages.source.routes import router

__all__ = ["router"]
