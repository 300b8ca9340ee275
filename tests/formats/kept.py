"""The data folders that `scripts.keep_format` made, one for each version."""

import subprocess
import sys
import tarfile

from scripts.keep_format import KEPT
from scripts.tooling import ROOT

VERSIONS = sorted(KEPT.iterdir())


def unpack(version, folder):
    """Gives `data/`, and `answers.json` with what that version's API said of it."""
    # Python before 3.11.4, which is Debian 12's, has no filters for `tarfile`, and later ones want one.
    with tarfile.open(version / "data.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)


def expect_whole(app):
    """In a process of its own, which has the installation's settings and database."""
    environment = app.environment | {"PYTHONPATH": str(ROOT), "XDG_CACHE_HOME": str(app.folder / "cache")}
    command = [sys.executable, "-m", "tests.formats.opening"]
    ended = subprocess.run(command, cwd=app.folder, env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (0, "whole\n"), ended.stderr
