"""Where matters are kept, and under which key."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr
from pydantic_settings import BaseSettings

MAX_RETENTION_DAYS = 36_500

_TypedPath = Annotated[Path, AfterValidator(Path.expanduser)]
"""No shell expands "~" in a file of variables."""


class StorageSettings(BaseSettings):
    data: _TypedPath = Field(default_factory=lambda: user_data_path("veridict", appauthor=False))
    """A laptop's database, blobs and master key. A cluster keeps nothing here."""
    database_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    s3_bucket: str | None = None
    """Its name, which "/" and a prefix may follow."""
    s3_endpoint: str | None = None
    s3_region: str = "us-east-1"
    s3_access_key_id: str | None = None
    s3_secret_access_key: SecretStr | None = None
    s3_machine_credentials: bool = False
    """Sign with the role of the pod or the instance, which may ask its metadata service."""
    master_key: SecretStr | None = None
    master_key_file: _TypedPath | None = None
    """A key on each line: the master key, and then any previous ones."""
    previous_master_keys: SecretStr | None = None
    """Separated by commas. They open matters' keys, and seal none."""
    retention_days: int = Field(default=90, ge=1, le=MAX_RETENTION_DAYS)

    @property
    def clustered(self) -> bool:
        return self.database_url is not None
