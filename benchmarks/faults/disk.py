"""What a power cut does to a folder: all that the app has not synced is lost.

The app's processes write each `os.fsync` into a journal. A file's content counts as on the disk once that
file was synced, and a name once its folder was. So does all that was there after the last cut.
"""

import json
import os
import random
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

#: The variable that holds the journal's path.
JOURNAL = "FAULTS_SYNC_JOURNAL"
#: SQLite syncs from C, where it is not seen. The last is the crashing reader's tally.
UNWATCHED = ("*.db", "*.db-*", "*.sqlite3", "*.sqlite3-*", "*.attempts-*")


def watching(fsync: Callable[[int], None], journal: Path) -> Callable[[int], None]:
    def watched(descriptor: int) -> None:
        # A sync holds what was there when it began, and only once it has returned.
        status = os.fstat(descriptor)
        synced = list(_names(descriptor)) if stat.S_ISDIR(status.st_mode) else [_content(status)]
        fsync(descriptor)
        with journal.open("ab", buffering=0) as lines:
            lines.write(json.dumps(synced).encode() + b"\n")

    return watched


class Disk:
    def __init__(self, folder: Path, journal: Path) -> None:
        self.folder, self.journal = folder, journal
        #: Files that were removed or cut short, with something in them.
        self.lost = 0
        folder.mkdir(parents=True, exist_ok=True)
        self.settle()

    def cut(self, chance: random.Random) -> None:
        """Call once every process is dead."""
        # The last line is empty, or was being written.
        for line in self.journal.read_text().split("\n")[:-1]:
            self._safe.update(json.loads(line))
        self._lose(self.folder, chance)
        self.settle()

    def _lose(self, folder: Path, chance: random.Random) -> None:
        parent = folder.stat().st_ino
        for path in sorted(folder.iterdir()):
            if any(map(path.match, UNWATCHED)):
                continue
            status = path.lstat()
            # The system may have written a name out by itself, which is worse where the content is lost.
            named = _name(parent, path.name, status) in self._safe or chance.random() < 0.5
            if stat.S_ISDIR(status.st_mode):
                if named or any(any(path.rglob(pattern)) for pattern in UNWATCHED[:-1]):
                    self._lose(path, chance)
                else:
                    self.lost += sum(file.is_file() and bool(file.stat().st_size) for file in path.rglob("*"))
                    shutil.rmtree(path)
            elif not named:
                path.unlink()
                self.lost += bool(status.st_size)
            elif stat.S_ISREG(status.st_mode) and status.st_size and _content(status) not in self._safe:
                os.truncate(path, chance.choice([0, status.st_size // 2]))
                self.lost += 1

    def settle(self) -> None:
        self.journal.write_text("")
        self._safe: set[str] = set()
        for _, _, files, descriptor in os.fwalk(self.folder):
            self._safe.update(_names(descriptor))
            self._safe.update(_content(os.lstat(name, dir_fd=descriptor)) for name in files)


def _names(folder: int) -> Iterator[str]:
    parent = os.fstat(folder).st_ino
    for name in os.listdir(folder):
        with suppress(FileNotFoundError):
            yield _name(parent, name, os.lstat(name, dir_fd=folder))


def _name(parent: int, name: str, status: os.stat_result) -> str:
    # A file's time tells it from an earlier one with the same inode.
    return f"{parent}/{name} is {status.st_ino if stat.S_ISDIR(status.st_mode) else _content(status)}"


def _content(status: os.stat_result) -> str:
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"
