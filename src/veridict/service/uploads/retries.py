"""One job for one idempotency key, however many servers get the request, and whenever they die.

The key is claimed before anything is made, and bound to the matter before the job is queued. A
retry waits for the claim's job. If that never comes, the retry finishes the work or starts it over.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from veridict.errors import InputError
from veridict.jobs.fingerprints import digest
from veridict.service.access.permits import JobPermit, Permit, permit_for
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.refusals import Conflict, NotReady
from veridict.store.firm.idempotency_keys import Claim, IdempotencyKey
from veridict.store.firm.jobs import Job, Jobs
from veridict.store.firm.members import Role
from veridict.store.firm.moments import now

KEY_CHARACTERS = 255
ABANDONED_AFTER = timedelta(minutes=2)
PATIENCE_SECONDS = 15.0
_POLL_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Submission:
    content: tuple[object, ...]
    """All that makes it the request that it is."""
    prepare: Callable[[str], AbstractContextManager[Permit]]
    """Stores what a job of this id needs, and undoes that if the block raises."""
    start: Callable[[Permit, str], Job]


def submit(
    service: Service, principal: Principal, submission: Submission, key: str | None
) -> JobPermit:
    if key:
        return _Attempt(service, principal, submission, key).run()
    with submission.prepare(job_id := uuid4().hex) as permit:
        return JobPermit(permit, submission.start(permit, job_id))


class _Attempt:
    def __init__(
        self, service: Service, principal: Principal, submission: Submission, key: str
    ) -> None:
        if len(key) > KEY_CHARACTERS:
            raise InputError(f"Idempotency-Key: it may have {KEY_CHARACTERS} characters at most.")
        self._service, self._principal, self._submission = service, principal, submission
        hashed = hashlib.sha256(f"{principal.user.id}/{key}".encode(errors="replace")).hexdigest()
        self._key = IdempotencyKey(service.engine, principal.user.id, hashed)
        # It is kept sealed: names and dates could be guessed from their hash.
        self._request = digest(map(ascii, submission.content)).encode()

    def run(self) -> JobPermit:
        expiry = now() - timedelta(hours=self._service.settings.idempotency_hours)
        deadline = time.monotonic() + PATIENCE_SECONDS
        claim = None
        while time.monotonic() < deadline:
            if claim is None and self._key.claim(job_id := uuid4().hex, expiry):
                return self._first(job_id)
            if (claim := self._key.holder()) and (answer := self._again(claim)):
                return answer
            time.sleep(_POLL_SECONDS)
        raise _under_way()

    def _first(self, job_id: str) -> JobPermit:
        try:
            with self._submission.prepare(job_id) as permit:
                sealed = permit.matter.sealer.seal(self._request, _place(permit, job_id))
                if not self._key.bind(job_id, permit.matter.id, sealed):
                    raise _under_way()
                return JobPermit(permit, self._submission.start(permit, job_id))
        except Exception:
            self._key.release(job_id)
            raise

    def _again(self, claim: Claim) -> JobPermit | None:
        abandoned = claim.claimed_at < now() - ABANDONED_AFTER
        if claim.matter_id is None or claim.sealed_request is None:
            if abandoned:
                self._key.release(claim.job_id, unless_bound=True)
            return None
        permit = permit_for(self._service, self._principal, claim.matter_id, Role.REVIEWER)
        place = _place(permit, claim.job_id)
        if permit.matter.sealer.open(claim.sealed_request, place) != self._request:
            raise Conflict("This Idempotency-Key was used for another request. Send a new one.")
        job = Jobs(self._service.engine).get(claim.job_id)
        if job is None and abandoned:
            job = self._submission.start(permit, claim.job_id)
        return JobPermit(permit, job) if job else None


def _place(permit: Permit, job_id: str) -> str:
    return f"{permit.matter.id}/requests/{job_id}"


def _under_way() -> NotReady:
    return NotReady("A request with this Idempotency-Key is still under way.", retry_after=5)
