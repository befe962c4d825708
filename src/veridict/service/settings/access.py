"""Who may call, and how often."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings


class AccessSettings(BaseSettings):
    admin_key: SecretStr | None = None
