"""Sending the webhooks that are due. Each arrives at least once, or is given up after a day."""

import asyncio
import json
import random
import ssl
import threading
import time
from collections import Counter
from concurrent.futures import Future
from datetime import timedelta
from http import HTTPStatus

import httpx
import structlog

from veridict.errors import InputError
from veridict.service.context import Service
from veridict.service.events.emitting import ending_of
from veridict.service.webhooks.registering import check_destination
from veridict.service.webhooks.signing import signed_headers, signing_secret
from veridict.store.firm.jobs import Job, Jobs
from veridict.store.firm.members import Members
from veridict.store.firm.moments import now
from veridict.store.firm.webhooks import DeliveryState, Webhook, Webhooks

RETRY_SECONDS = (2, 5, 15, 60, 300, 1800, 7200, 18_000, 28_800, 36_000)
_AT_ONCE_TO_AN_ORIGIN = 4
_CLAIM_MARGIN_SECONDS = 30
_NOT_ALLOWED, _NOT_A_MEMBER = "not_allowed", "not_a_member"
_FINAL = (_NOT_ALLOWED, _NOT_A_MEMBER, f"http_{HTTPStatus.GONE}")

_log = structlog.get_logger(__name__)


def deliver_due(service: Service) -> list[Future[None]]:
    """Starts the deliveries and returns at once, so a slow receiver delays only its own."""
    return service.part(_Courier).start_due()


class _Courier:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._webhooks = Webhooks(service.engine)
        # The machine's own authorities, since a firm's receiver often has a private one.
        self._trust = ssl.create_default_context()
        self._in_flight: Counter[str] = Counter()
        self._lock = threading.Lock()

    def start_due(self) -> list[Future[None]]:
        seconds = self._service.settings.webhook_timeout_seconds + _CLAIM_MARGIN_SECONDS
        started: list[Future[None]] = []
        with self._lock:
            while webhook := self._webhooks.claim(now() + timedelta(seconds=seconds), self._busy()):
                self._in_flight[webhook.origin] += 1
                started.append(done := Future[None]())
                # A process that stops does not wait: the claim runs out, and another worker sends.
                threading.Thread(target=self._run, args=(webhook, done), daemon=True).start()
        return started

    def _busy(self) -> list[str]:
        return [origin for origin, n in self._in_flight.items() if n >= _AT_ONCE_TO_AN_ORIGIN]

    def _run(self, webhook: Webhook, done: Future[None]) -> None:
        outcome = "interrupted"
        try:
            try:
                outcome = _attempt(self._service, webhook, self._trust)
            finally:
                self._settle(webhook, outcome)
        except Exception:
            _log.exception("webhook_interrupted", analysis_id=webhook.job_id)
        finally:
            with self._lock:
                self._in_flight[webhook.origin] -= 1
            done.set_result(None)

    def _settle(self, webhook: Webhook, outcome: str) -> None:
        wait = 0.0
        if outcome.startswith("http_2"):
            state = DeliveryState.DELIVERED
        elif outcome in _FINAL or webhook.attempts > len(RETRY_SECONDS):
            state = DeliveryState.ABANDONED
        else:
            state = DeliveryState.PENDING
            wait = RETRY_SECONDS[webhook.attempts - 1] * random.uniform(1, 1.1)
        self._webhooks.settle(webhook, state, outcome, now() + timedelta(seconds=wait))
        _log.info(
            "webhook_attempted",
            analysis_id=webhook.job_id,
            attempt=webhook.attempts,
            outcome=outcome,
            state=state,
        )


def _attempt(service: Service, webhook: Webhook, trust: ssl.SSLContext) -> str:
    """The list and the matter's members may both have changed since the upload."""
    job = Jobs(service.engine).get(webhook.job_id)
    matter = service.store.matter(webhook.matter_id)
    if not (job and matter and Members(service.engine).role_of(matter.id, job.user_id)):
        return _NOT_A_MEMBER
    url = webhook.url(matter)
    try:
        check_destination(service, url)
    except InputError:
        return _NOT_ALLOWED
    body = _message(service, job)
    secret = signing_secret(service, job.user_id)
    headers = signed_headers(secret, f"msg_{job.id}", int(time.time()), body)
    return asyncio.run(_post(url, headers, body, trust, service.settings.webhook_timeout_seconds))


def _message(service: Service, job: Job) -> bytes:
    data = {
        "analysis_id": job.id,
        "matter_id": job.matter_id,
        "status": job.status,
        "polling_url": f"{service.settings.public_url or ''}/api/v1/analysis/{job.id}/status",
    }
    ended_at = (job.finished_at or job.created_at).isoformat()
    return json.dumps({"type": ending_of(job), "timestamp": ended_at, "data": data}).encode()


async def _post(
    url: str, headers: dict[str, str], body: bytes, trust: ssl.SSLContext, seconds: float
) -> str:
    """One deadline covers it all, however slowly bytes come. The reply's body is never read."""
    headers = headers | {"content-type": "application/json", "user-agent": "Veridict"}
    client = httpx.AsyncClient(verify=trust, trust_env=False, follow_redirects=False, timeout=None)
    try:
        async with (
            asyncio.timeout(seconds),
            client,
            client.stream("POST", url, headers=headers, content=body) as response,
        ):
            return f"http_{response.status_code}"
    except TimeoutError:
        return "timeout"
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError):
        return "unreachable"
