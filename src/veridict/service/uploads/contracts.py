"""One contract, sent to be analysed: into a matter of the caller's, or into one of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import uuid4

from veridict.errors import InputError
from veridict.service.access.permits import JobPermit, Permit, permit_for
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.events.emitting import emit_first
from veridict.service.matters import MAX_NAME, create_matter, delete_matter, new_matter
from veridict.service.uploads.incoming import Incoming
from veridict.service.uploads.receiving import Arrival, Wishes, stage, stored
from veridict.service.uploads.retries import Submission, submit
from veridict.service.webhooks.registering import check_destination
from veridict.store.firm.jobs import Kind, new_job
from veridict.store.firm.members import Role
from veridict.store.firm.uploads import Change
from veridict.store.firm.webhooks import new_webhook
from veridict.store.inserts import Inserts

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

    if not (given or idempotency_key):
        return _in_one_commit(service, principal, arrival, replace(wishes, order=order))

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


def _in_one_commit(
    service: Service, principal: Principal, arrival: Arrival, wishes: Wishes
) -> JobPermit:
    """Nobody else can know of the matter yet, so its rows and the job's can all go together."""
    inserts, job_id = Inserts(), uuid4().hex
    permit = new_matter(service, principal, inserts, _matter_name(arrival.path))
    matter = permit.matter
    try:
        stage(permit, inserts, [arrival], job_id, wishes.order)
        if url := wishes.webhook_url:
            new_webhook(inserts, matter, job_id, check_destination(service, url).origin, url)
        job = new_job(inserts, matter.id, Kind.ANALYSIS, permit.user.id, wishes.priority, job_id)
        emit_first(service, inserts, job)
        service.store.new_matters.commit(inserts)
    except Exception:
        service.store.erase(matter.id)
        raise
    return JobPermit(permit, job)


def _matter_name(file_name: str) -> str:
    return "".join(filter(str.isprintable, file_name)).strip()[:MAX_NAME] or "unnamed"
