"""The review queue, the review log, and the discussion in a point's panel."""

from fastapi import APIRouter

from veridict.server.web.pages.queue import discussion, log, waiting

router = APIRouter()
for _part in (waiting, log, discussion):
    router.include_router(_part.router)
