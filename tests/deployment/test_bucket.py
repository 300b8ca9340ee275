"""`blobs` on a real S3 server."""

import os

import pytest

from conflict_checker.storage import NEEDED, file_storage
from pipeline.model.errors import BadSetting
from review.storage.blobs import blobs
from tests.bucket import bucket  # noqa: F401


@pytest.fixture
def in_bucket(bucket, settings, tmp_path):  # noqa: F811
    storage = file_storage((bucket.settings | {"SECRET_KEY": "shared"}).get, tmp_path)
    settings.STORAGES = settings.STORAGES | {"default": storage}
    return bucket


def test_a_file_large_enough_to_go_in_parts_comes_back_whole(in_bucket, tmp_path):
    source = tmp_path / "set.pdf"
    source.write_bytes(os.urandom(9 * 2**20))
    stored = blobs.add_file(source)
    assert blobs.add_file(source) == stored
    assert [each.key for each in in_bucket.objects.all()] == [f"blobs/{stored[:2]}/{stored}"]
    assert blobs.path(stored) == tmp_path / "copies" / stored
    assert blobs.path(stored).read_bytes() == blobs.read(stored) == source.read_bytes()


def test_a_deleted_file_is_gone_from_the_bucket_and_from_the_copies(in_bucket):
    stored = blobs.add_bytes(b"a drawing")
    copy = blobs.path(stored)
    blobs.remove(stored)
    assert not list(in_bucket.objects.all()) and not copy.exists()
    for fetch in (blobs.path, blobs.read):
        with pytest.raises(FileNotFoundError):
            fetch(stored)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "") for name in (*NEEDED, "SECRET_KEY")),
        ("S3_ENDPOINT_URL", "s3"),
        ("S3_CACHE_MB", "5GB"),
        ("S3_TIMEOUT", "0"),
    ],
)
def test_a_missing_or_mistyped_setting_is_refused_by_name(name, value, tmp_path):
    given = dict.fromkeys((*NEEDED, "SECRET_KEY"), "set") | {"S3_ENDPOINT_URL": "http://127.0.0.1"}
    with pytest.raises(BadSetting, match=f"^{name}:"):
        file_storage((given | {name: value}).get, tmp_path)
