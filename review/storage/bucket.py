"""Stored files in an S3 bucket, for processes that share no disk."""

from http import HTTPStatus
from pathlib import Path, PurePosixPath
from typing import IO, Any

from botocore.config import Config
from botocore.exceptions import ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from review.storage.local_copies import LocalCopies

#: Seconds to connect, at most.
CONNECTING = 5
CLIENT = Config(
    retries={"mode": "standard", "total_max_attempts": 3},
    # Many servers other than Amazon's refuse the checksums that boto would add.
    request_checksum_calculation="when_required",
    # With "auto", which a user's AWS file can ask for, boto would look for a metadata service.
    defaults_mode="legacy",
)


class BucketStorage(S3Storage):  # type: ignore[misc]
    """A file's base name must stand for its content, as a hash does."""

    def __init__(self, *, cache_folder: Path, cache_bytes: int, timeout: int, **options: Any) -> None:
        timeouts = Config(connect_timeout=min(CONNECTING, timeout), read_timeout=timeout)
        super().__init__(client_config=CLIENT.merge(timeouts), **options)
        self._copies = LocalCopies(cache_folder, cache_bytes)

    def path(self, name: str) -> str:
        """A local copy."""
        return str(self._copies.path(PurePosixPath(name).name, lambda: self._body(name)))

    def exists(self, name: str) -> bool:
        # The library's own builds a new boto session in each thread, and model steps run on new threads.
        try:
            self.bucket.meta.client.head_object(Bucket=self.bucket_name, Key=name)
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] == HTTPStatus.NOT_FOUND:
                return False
            raise
        return True

    def delete(self, name: str) -> None:
        super().delete(name)
        self._copies.forget(PurePosixPath(name).name)

    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        # One request, where the library makes three. A fold reads a file for every page.
        return File(self._body(name), name)

    def _body(self, name: str) -> IO[bytes]:
        client = self.bucket.meta.client
        try:
            body: IO[bytes] = client.get_object(Bucket=self.bucket_name, Key=name)["Body"]
        except client.exceptions.NoSuchKey as error:
            raise FileNotFoundError(name) from error
        return body
