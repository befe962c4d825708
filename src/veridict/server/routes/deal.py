"""The deal profile and its files."""

from fastapi import APIRouter
from pydantic import BaseModel

from veridict.deal.engagement import GivenFile
from veridict.deal.profile import DealTerms
from veridict.errors import InputError
from veridict.jobs.engagement import LARGEST_FILE
from veridict.server.guards import Reviewing, Viewing
from veridict.server.multipart.forms import TheForm, form_body
from veridict.service.board import deal

router = APIRouter(prefix="/matters/{matter_id}/deal", tags=["deal"])


class NoFields(BaseModel):
    pass


@router.get("")
def get_deal(permit: Viewing) -> deal.DealShown:
    """The deal profile or, if there is none, the likely target."""
    return deal.deal_of(permit)


@router.put("")
def set_deal(permit: Reviewing, body: DealTerms, version: str | None = None) -> deal.DealShown:
    """Give or replace the profile, and have the room advised under it. Its files are kept.

    With the `version` that you read, a profile that has changed since is left alone (409).
    """
    return deal.set_profile(permit, body, version)


@router.delete("", status_code=204)
def remove_deal(permit: Reviewing) -> None:
    """Remove the profile and its files."""
    deal.remove_deal(permit)


@router.put("/files/{kind}", openapi_extra=form_body(NoFields, files="file"))
def set_deal_file(permit: Reviewing, kind: deal.DealFile, form: TheForm) -> deal.DealShown:
    """Upload the playbook, the revenue table, the Word template or the seller's list."""
    if len(form.files) != 1:
        raise InputError("Send one file, in the field `file`.")
    file = form.files[0]
    name = file.path.rpartition("/")[2]
    return deal.set_file(permit, kind, GivenFile(name, file.read(LARGEST_FILE)))


@router.delete("/files/{kind}", status_code=204)
def remove_deal_file(permit: Reviewing, kind: deal.DealFile) -> None:
    """Remove one of the deal's files."""
    deal.remove_file(permit, kind)
