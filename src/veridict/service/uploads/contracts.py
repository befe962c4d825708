"""One contract, sent to be analysed: into a matter of the caller's, or into one of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from veridict.errors import InputError
from veridict.service.access.permits import JobPermit, Permit, permit_for
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.matters import MAX_NAME, create_matter, delete_matter
from veridict.service.uploads.incoming import Incoming
from veridict.service.uploads.receiving import Arrival, Wishes, stored
from veridict.service.uploads.retries import Submission, submit
from veridict.store.firm.members import Role
from veridict.store.firm.uploads import Change

_DEFAULT_WISHES = Wishes()


def submit_contract(
    service: Service,
    principal: Principal,
    file: Incoming,
    wishes: Wishes = _DEFAULT_WISHES,
    matter_id: str | None = None,
    idempotency_key: str | None = None,
) -> JobPermit:
    """It never replaces a file of the matter, since scripts call every contract "contract.pdf"."""
    given = permit_for(service, principal, matter_id, Role.REVIEWER) if matter_id else None
    name = file.path.rpartition("/")[2]
    if not file.size:
        raise InputError(f"{name}: The file is empty. Ask for a new copy.")
    wishes.check(service)
    arrival = Arrival(file, name, Change.ADD)
    order = replace(
        wishes.order, upload_id=arrival.id, document_id=file.digest, own_matter=given is None
    )

    @contextmanager
    def prepare(job_id: str) -> Iterator[Permit]:
        permit = given or create_matter(service, principal, _matter_name(name))
        try:
            with stored(permit, [arrival], job_id, order):
                yield permit
        except Exception:
            if not given:
                delete_matter(permit)
            raise

    start = replace(wishes, order=order).start
    submission = Submission((matter_id, wishes, name, file.digest), prepare, start)
    return submit(service, principal, submission, idempotency_key)


def _matter_name(file_name: str) -> str:
    return "".join(filter(str.isprintable, file_name)).strip()[:MAX_NAME] or "unnamed"
