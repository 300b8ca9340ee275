"""Where a deployment keeps its files, as the run sees them: past the app, and past any fault."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import boto3

from benchmarks.faults.bucket_proxy import BucketProxy, bucket_proxy
from scripts.tooling import servers

FOLDER, BUCKET = STORAGES = ("folder", "bucket")
#: Seconds. Far below the default, so that more happens in a minute.
S3_TIMEOUT = 1
#: Endpoint and keys are explicit. These keep out a developer's own AWS files and addresses as well.
APART = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
    "no_proxy": "127.0.0.1",
}


class Folder:
    proxy: BucketProxy | None = None

    def __init__(self, data: Path) -> None:
        self.settings: dict[str, str] = {}
        self._data = data

    def read(self, sha256: str) -> bytes | None:
        path = self._data / "files" / _name(sha256)
        return path.read_bytes() if path.exists() else None

    def remove(self, sha256: str) -> None:
        (self._data / "files" / _name(sha256)).unlink(missing_ok=True)


class Bucket:
    def __init__(self, data: Path, url: str, proxy: BucketProxy) -> None:
        server = urlsplit(url)
        key, secret = str(server.username), str(server.password)
        self.proxy, self._data, self._bucket = proxy, data, "drawings"
        self.settings = APART | {
            "S3_BUCKET": self._bucket,
            "S3_ENDPOINT_URL": proxy.url,
            "S3_ACCESS_KEY_ID": key,
            "S3_SECRET_ACCESS_KEY": secret,
            "S3_TIMEOUT": str(S3_TIMEOUT),
            "SECRET_KEY": secrets.token_hex(32),
        }
        session = boto3.Session(key, secret, region_name="us-east-1")
        self._client = session.client("s3", endpoint_url=f"http://{proxy.upstream}")
        self._client.create_bucket(Bucket=self._bucket)

    def read(self, sha256: str) -> bytes | None:
        try:
            return bytes(self._client.get_object(Bucket=self._bucket, Key=_name(sha256))["Body"].read())
        except self._client.exceptions.NoSuchKey:
            return None

    def remove(self, sha256: str) -> None:
        self._client.delete_object(Bucket=self._bucket, Key=_name(sha256))
        (self._data / "copies" / sha256).unlink(missing_ok=True)


@contextmanager
def own_store(storage: str, data: Path) -> Iterator[Folder | Bucket]:
    if storage == FOLDER:
        yield Folder(data)
        return
    with servers.s3() as url, bucket_proxy(url.rpartition("@")[2]) as proxy:
        yield Bucket(data, url, proxy)


def _name(sha256: str) -> str:
    return f"blobs/{sha256[:2]}/{sha256}"
