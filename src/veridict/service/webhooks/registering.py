"""Accepting a caller's webhook."""

from veridict.errors import InputError
from veridict.service.access.permits import JobPermit
from veridict.service.context import Service
from veridict.service.refusals import NotFound
from veridict.service.webhooks.destinations import Destination
from veridict.store.firm.webhooks import Webhook, Webhooks
from veridict.store.matter import Matter


def check_destination(service: Service, url: str) -> Destination:
    """Refuses all that the operator has not listed. It looks nothing up and connects nowhere."""
    if (wanted := Destination.of(url)) is None:
        raise InputError(
            "webhook_url: give a plain http or https URL, with no user name, fragment or `..`."
        )
    listed = map(Destination.of, service.settings.webhook_destinations)
    if not any(allowed and allowed.covers(wanted) for allowed in listed):
        raise InputError(
            "webhook_url: this server sends no webhooks there. "
            "Its operator can add the address to VERIDICT_WEBHOOK_DESTINATIONS."
        )
    return wanted


def register_webhook(service: Service, matter: Matter, job_id: str, url: str) -> None:
    """Before the job is requested. The webhook falls due when the job ends, however it ends."""
    Webhooks(service.engine).add(matter, job_id, check_destination(service, url).origin, url)


def webhook_of(permit: JobPermit) -> Webhook:
    if (webhook := Webhooks(permit.permit.service.engine).get(permit.job.id)) is None:
        raise NotFound("This analysis has no webhook.")
    return webhook
