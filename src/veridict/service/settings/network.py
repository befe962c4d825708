"""Where the server listens."""

from pydantic_settings import BaseSettings


class NetworkSettings(BaseSettings):
    host: str = "127.0.0.1"
    port: int = 8000
