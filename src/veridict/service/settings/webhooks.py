"""Where webhooks may go, and what signs them."""

from typing import Annotated, Self

from pydantic import Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings

from veridict.service.settings.network import Listed
from veridict.service.webhooks.destinations import Destination


class WebhookSettings(BaseSettings):
    webhook_destinations: Listed = ()
    """A webhook's URL must be one of these, or below one."""
    webhook_secret: Annotated[SecretStr, Field(min_length=32)] | None = None
    """Each user's signing secret is derived from it."""
    webhook_timeout_seconds: float = Field(10, gt=0, le=60)

    @field_validator("webhook_destinations")
    @classmethod
    def _are_destinations(cls, urls: tuple[str, ...]) -> tuple[str, ...]:
        for number, url in enumerate(urls, 1):
            if "?" in url or Destination.of(url) is None:
                raise ValueError(
                    f"entry {number} is not a plain URL such as https://hooks.example.com/veridict"
                )
        return urls

    @model_validator(mode="after")
    def _can_sign(self) -> Self:
        if self.webhook_destinations and not self.webhook_secret:
            raise ValueError(
                "VERIDICT_WEBHOOK_DESTINATIONS needs VERIDICT_WEBHOOK_SECRET, "
                "a random value of at least 32 characters."
            )
        return self
