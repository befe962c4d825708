"""The audit sample."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from veridict.server.guards import Reviewing, Viewing
from veridict.server.paging import Page, Paging
from veridict.service.board import sampling

router = APIRouter(prefix="/matters/{matter_id}/sample", tags=["sample"])


class DrawGiven(BaseModel, extra="forbid"):
    bound: float | None = Field(
        default=None, gt=0, lt=1, description="The error to rule out; 0.05."
    )
    seed: int | None = Field(default=None, ge=0, lt=2**31, description="Fixed by the first draw.")


class VerdictGiven(BaseModel, extra="forbid"):
    right: bool
    overrule: bool = Field(default=False, description="To replace a colleague's opposite verdict.")


@router.post("")
def draw_sample(permit: Reviewing, body: DrawGiven | None = None) -> sampling.Bounds:
    """Draw a random sample of settled cells, or enlarge it as far as the bound needs."""
    given = body or DrawGiven()
    return sampling.draw_sample(permit, given.bound, given.seed)


@router.get("")
def get_sample(permit: Viewing) -> sampling.Bounds:
    """The bounds that the verdicts so far support."""
    return sampling.bounds_of(permit)


@router.get("/checks")
def list_checks(permit: Viewing, window: Paging, unchecked: bool = False) -> Page[sampling.Check]:
    """The drawn cells, by contract."""
    listed = sampling.list_checks(permit, window.offset, window.limit, unchecked=unchecked)
    return window.page(listed.items, listed.total)


@router.put("/checks/{check_id}")
def give_verdict(permit: Reviewing, check_id: str, body: VerdictGiven) -> sampling.Bounds:
    """Say whether a drawn answer is right, and get the new bounds."""
    return sampling.give_verdict(permit, check_id, body.right, overrule=body.overrule)
