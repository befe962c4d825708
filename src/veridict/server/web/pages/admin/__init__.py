"""The administrator's pages: people, matters from outside the wall, and the audit log."""

from fastapi import APIRouter

from veridict.server.web.pages.admin import log, matters, people

router = APIRouter()
for _section in (people, matters, log):
    router.include_router(_section.router)
