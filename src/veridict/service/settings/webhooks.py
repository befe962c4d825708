"""Where webhooks may go."""

from pydantic_settings import BaseSettings


class WebhookSettings(BaseSettings):
    webhook_destinations: tuple[str, ...] = ()
