"""Blobs in an S3 bucket. Each read or write is one request."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TYPE_CHECKING

from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError
from obstore.store import S3Store

from veridict.store.blobs import Listed
from veridict.store.errors import Unreachable

if TYPE_CHECKING:
    from obstore.store import S3Config, S3Credential

_KEYS_A_REQUEST = 1000


@dataclass(frozen=True, slots=True)
class AccessKey:
    id: str
    secret: str = field(repr=False)

    def __call__(self) -> S3Credential:
        return {"access_key_id": self.id, "secret_access_key": self.secret, "expires_at": None}


class BucketBlobs:
    """With a key, no other credentials are looked for. With none, the machine's own are."""

    def __init__(
        self, bucket: str, endpoint: str | None, region: str, key: AccessKey | None
    ) -> None:
        self._name, _, prefix = bucket.removeprefix("s3://").strip("/").partition("/")
        config: S3Config = {"region": region}
        if endpoint:
            # Under this name it is not overridden by any AWS_ variable in the environment.
            config["aws_endpoint_url_s3"] = endpoint.rstrip("/")
        with self._explained():
            self._store = S3Store(
                self._name,
                prefix=prefix or None,
                config=config,
                credential_provider=key,
                client_options={
                    "allow_http": (endpoint or "").startswith("http://"),
                    "timeout": timedelta(minutes=10),
                    "read_timeout": timedelta(seconds=60),
                },
                retry_config={"max_retries": 4, "retry_timeout": timedelta(seconds=30)},
            )

    def put(self, key: str, value: bytes) -> None:
        # In one piece: the parts of an upload that was cut off are not listed, so never deleted.
        try:
            with self._explained():
                self._store.put(key, value, use_multipart=False)
        except FileNotFoundError as error:
            raise Unreachable(f"The bucket {self._name} does not exist.") from error

    def get(self, key: str) -> bytes:
        with self._explained():
            return bytes(self._store.get(key).bytes())

    def peek(self, key: str, count: int) -> tuple[bytes, int]:
        with self._explained():
            found = self._store.get(key, options={"range": (0, count)})
            size = found.meta["size"]
            return bytes(found.bytes()), size

    def has(self, key: str) -> bool:
        with suppress(FileNotFoundError), self._explained():
            self._store.head(key)
            return True
        return False

    def children(self, prefix: str) -> set[str]:
        with self._explained():
            found = self._store.list_with_delimiter(prefix or None)["common_prefixes"]
        return {path.rpartition("/")[2] for path in found}

    def under(self, prefix: str) -> Iterator[Listed]:
        with self._explained():
            for page in self._store.list(prefix or None, chunk_size=_KEYS_A_REQUEST):
                for each in page:
                    yield Listed(each["path"], each["e_tag"] or str(each["last_modified"]))

    def remove(self, key: str) -> None:
        with suppress(FileNotFoundError), self._explained():
            self._store.delete(key)

    def shred(self, key: str) -> None:
        self.remove(key)

    def delete(self, prefix: str) -> None:
        if keys := [listed.key for listed in self.under(prefix)]:
            with self._explained():
                self._store.delete(keys)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (PermissionDeniedError, UnauthenticatedError) as error:
            raise Unreachable(f"The bucket {self._name} refuses these credentials.") from error
        except BaseError as error:
            raise Unreachable(
                f"Cannot use the bucket {self._name}. Check that it exists, and check the "
                "endpoint, the region and the credentials."
            ) from error
