"""How much may be uploaded."""

from pydantic_settings import BaseSettings


class IntakeSettings(BaseSettings):
    max_upload_mb: int = 500
