"""The evidence panel: fragments that open in the dock, beside the source."""

from veridict.server.web.pages.panel.routes import router

__all__ = ["router"]
