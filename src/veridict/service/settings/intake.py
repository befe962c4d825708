"""How much may be uploaded, and how much voting an upload may ask for."""

from pydantic import Field
from pydantic_settings import BaseSettings


class IntakeSettings(BaseSettings):
    max_upload_mb: int = Field(default=500, ge=1)
    """For one request. A key may have a limit of its own."""
    max_upload_files: int = Field(default=5_000, ge=1)
    """In one request, not counting those inside zips."""
    max_votes_limit: int = Field(default=50, ge=1, le=1_000)
    """The most that an upload's `voting_config` may ask for. Each vote is a paid request."""
    idempotency_hours: int = Field(default=24, ge=1, le=24 * 365)
