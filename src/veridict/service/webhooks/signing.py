"""Signatures, as the Standard Webhooks specification has them."""

import hmac
from base64 import b64decode, b64encode

from veridict.service.context import Service
from veridict.service.refusals import NotFound

_PREFIX = "whsec_"


def signing_secret(service: Service, user_id: str) -> str:
    """Each user has their own, so none can forge a message to another's receiver."""
    if (root := service.settings.webhook_secret) is None:
        raise NotFound("This server sends no webhooks.")
    key = hmac.digest(root.get_secret_value().encode(), f"webhooks/{user_id}".encode(), "sha256")
    return _PREFIX + b64encode(key).decode()


def signed_headers(secret: str, message_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    key = b64decode(secret.removeprefix(_PREFIX))
    signature = hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(timestamp),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
