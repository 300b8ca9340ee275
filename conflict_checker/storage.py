"""Where stored files go: DATA_DIR, or an S3 bucket."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pipeline.model.errors import BadSetting

#: Given no keys, boto would look for some in the user's files and at a cloud's metadata address.
NEEDED = ("S3_BUCKET", "S3_ENDPOINT_URL", "S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY")


def file_storage(setting: Callable[[str, str], str], data_dir: Path) -> dict[str, Any]:
    """An entry for Django's STORAGES. `setting` takes a name and a default."""
    given = {name: setting(name, "") for name in NEEDED}
    if not any(given.values()):
        return {"BACKEND": "review.storage.blobs.WholeFileStorage"}
    for name, value in given.items():
        if not value:
            raise BadSetting(name, f"is missing. S3 needs all of {', '.join(NEEDED)}.")
    if not setting("SECRET_KEY", ""):
        raise BadSetting("SECRET_KEY", "must be set with S3, to the same value for every process.")
    endpoint = urlsplit(given["S3_ENDPOINT_URL"])
    if endpoint.scheme not in ("http", "https") or not endpoint.hostname:
        raise BadSetting("S3_ENDPOINT_URL", "must be an address that starts with http:// or https://.")
    megabytes = setting("S3_CACHE_MB", "5000")
    if not megabytes.isdecimal():
        raise BadSetting("S3_CACHE_MB", "must be a whole number of megabytes.")
    seconds = setting("S3_TIMEOUT", "30")
    if not (seconds.isdecimal() and int(seconds)):
        raise BadSetting("S3_TIMEOUT", "must be a number of seconds, 1 or more.")
    return {
        "BACKEND": "review.storage.bucket.BucketStorage",
        "OPTIONS": {
            "bucket_name": given["S3_BUCKET"],
            "endpoint_url": given["S3_ENDPOINT_URL"],
            "access_key": given["S3_ACCESS_KEY_ID"],
            "secret_key": given["S3_SECRET_ACCESS_KEY"],
            "region_name": setting("S3_REGION", "us-east-1"),
            # Otherwise these are taken from AWS_ variables, which belong to other keys.
            "security_token": None,
            "session_profile": None,
            "cache_folder": data_dir / "copies",
            "cache_bytes": int(megabytes) * 10**6,
            "timeout": int(seconds),
        },
    }
