"""Where matters are kept, and under which key."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings


class StorageSettings(BaseSettings):
    data: Path = Path("veridict-data")
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    retention_days: int = 90
