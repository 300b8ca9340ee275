"""What the app stores is on the disk before it says so. The disk is the fault run's."""

import os
from io import BytesIO
from types import SimpleNamespace

import pytest

from benchmarks.faults.disk import Disk, watching
from conflict_checker.secret_key import stored_secret_key
from pipeline.llm.files import cache, cached
from pipeline.model.model_settings import Server
from pipeline.run.writing import write_whole
from review.sheets.tiles import tile_cache
from review.storage.blobs import blobs
from review.storage.local_copies import LocalCopies

#: A name that was not synced is lost, or else stays.
NAMES_LOST, NAMES_KEPT = (SimpleNamespace(random=lambda n=n: n, choice=max) for n in (1, 0))


@pytest.fixture
def disk(tmp_path, monkeypatch, settings):
    disk = Disk(tmp_path / "disk", tmp_path / "syncs")
    monkeypatch.setattr(os, "fsync", watching(os.fsync, disk.journal))
    settings.MEDIA_ROOT = disk.folder / "files"
    return disk


@pytest.mark.parametrize(("luck", "left"), [(NAMES_LOST, []), (NAMES_KEPT, ["dr"])])
def test_a_cut_takes_what_was_not_synced(disk, luck, left):
    (disk.folder / "file").write_text("draw")
    disk.cut(luck)
    assert ([path.read_text() for path in disk.folder.iterdir()], disk.lost) == (left, 1)


def test_a_stored_file_and_the_secret_key_outlast_it(disk):
    stored, key = blobs.add_bytes(b"a drawing"), stored_secret_key(disk.folder / "key")
    disk.cut(NAMES_LOST)
    assert (blobs.read(stored), stored_secret_key(disk.folder / "key")) == (b"a drawing", key)


def test_a_file_whose_first_writer_was_killed_before_it_synced_the_name_outlasts_it(disk, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr("review.storage.blobs.put_in_place", killed_after_renaming)
        blobs.add_bytes(b"a drawing")
    stored = blobs.add_bytes(b"a drawing")
    disk.cut(NAMES_LOST)
    assert blobs.read(stored) == b"a drawing"


def killed_after_renaming(draft, target):
    with draft.open() as file:
        os.fsync(file.fileno())
    draft.replace(target)
    raise SystemExit


def test_a_file_that_an_earlier_cut_left_short_is_stored_again(disk):
    blobs.path(blobs.add_bytes(b"a drawing")).write_bytes(b"")
    assert blobs.read(blobs.add_bytes(b"a drawing")) == b"a drawing"


def test_no_copy_cached_answer_or_report_is_left_short(disk):
    copy = LocalCopies(disk.folder / "copies", 100).path("abc", lambda: BytesIO(b"a drawing"))
    server, report = Server(cache=disk.folder / "answers"), disk.folder / "report"
    cache(server, "key", "an answer")
    write_whole(report, lambda draft: draft.write_text("a report"))
    disk.cut(NAMES_KEPT)
    assert (copy.read_text(), cached(server, "key"), report.read_text()) == (
        "a drawing",
        "an answer",
        "a report",
    )


def test_no_tile_is_left_short(disk, settings):
    settings.DATA_DIR, tile = disk.folder, bytes(100_000)
    with tile_cache.__wrapped__() as tiles:
        tiles.set("tile", tile)
        disk.cut(NAMES_KEPT)
        assert tiles.get("tile") == tile
