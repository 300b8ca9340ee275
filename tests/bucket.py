"""A new bucket on the S3 server that scripts/test starts."""

import os
import secrets
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import boto3
import pytest


@dataclass(frozen=True)
class Bucket:
    #: The app's settings for it.
    settings: dict[str, str]
    #: boto's own view of it.
    objects: Any


@pytest.fixture
def bucket(monkeypatch):
    if not os.environ.get("TEST_S3_URL"):
        pytest.skip("Needs TEST_S3_URL, which scripts/test sets.")
    # Endpoint and keys are explicit. These keep out a developer's own AWS files and addresses as well.
    apart = {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in apart.items():
        monkeypatch.setenv(name, value)
    server = urlsplit(os.environ["TEST_S3_URL"])
    endpoint = f"http://{server.hostname}:{server.port}"
    session = boto3.Session(server.username, server.password, region_name="us-east-1")
    made = session.resource("s3", endpoint_url=endpoint).create_bucket(Bucket=secrets.token_hex(8))
    settings = {
        "S3_BUCKET": made.name,
        "S3_ENDPOINT_URL": endpoint,
        "S3_ACCESS_KEY_ID": server.username,
        "S3_SECRET_ACCESS_KEY": server.password,
    }
    return Bucket(settings | apart, made.objects)
