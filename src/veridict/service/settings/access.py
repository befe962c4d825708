"""Who may call, and how often."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode

# No HS256 or `none`: the issuer's public key must never be enough to sign a token.
Algorithm = Literal[
    "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"
]


def trusted_url(url: str) -> str:
    """Whoever can change the issuer's keys in transit can sign in as anyone."""
    parts = urlsplit(url)
    local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "::1", "localhost")
    if not (local or (parts.scheme == "https" and parts.hostname)):
        raise ValueError("must be an https:// address, unless it is on this machine")
    return url


TrustedUrl = Annotated[str, AfterValidator(trusted_url)]


class AccessSettings(BaseSettings):
    admin_key: SecretStr | None = None
    """Becomes the first key, at the first start only."""
    oidc_issuer: Annotated[TrustedUrl, Field(max_length=255)] | None = None
    oidc_audience: str | None = None
    oidc_jwks_url: TrustedUrl | None = None
    """Found by discovery if it is not given."""
    oidc_algorithms: Annotated[tuple[Algorithm, ...], NoDecode] = ("RS256", "PS256", "ES256")
    oidc_client_id: str | None = None
    """With it, people sign in to the web app at the issuer."""
    oidc_client_secret: SecretStr | None = None
    """None for a public client."""
    session_idle_minutes: int = Field(480, ge=5, le=525_600)
    session_hours: int = Field(24, ge=1, le=8760)
    """From signing in, however much the session is used."""
    requests_per_minute: int = Field(30_000, ge=1)
    failed_sign_ins_per_minute: int = Field(60, ge=1)

    @field_validator("oidc_algorithms", mode="before")
    @classmethod
    def _split_algorithms(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _issuer_is_whole(self) -> Self:
        if self.oidc_client_id or self.oidc_client_secret:
            if not (self.oidc_issuer and self.oidc_client_id):
                raise ValueError(
                    "signing in needs both VERIDICT_OIDC_ISSUER and VERIDICT_OIDC_CLIENT_ID"
                )
            return self
        given = self.oidc_issuer or self.oidc_audience or self.oidc_jwks_url
        if given and not (self.oidc_issuer and self.oidc_audience):
            raise ValueError("tokens need both VERIDICT_OIDC_ISSUER and VERIDICT_OIDC_AUDIENCE")
        return self
