"""Keep what this version stores, for every later one to open: `python -m scripts.keep_format [--force]`."""

import argparse
import json
import os
import sqlite3
import sys
import tarfile
from contextlib import chdir, closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from conflict_checker.serving.startup import load_django, migrate
from scripts.tooling import ROOT

KEPT = ROOT / "tests" / "formats" / "kept"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--force", action="store_true", help="replace what is kept for this version")
    target = KEPT / version("conflict-checker")
    if not parser.parse_args().force and target.exists():
        sys.exit(f"{target.relative_to(ROOT)} exists. If that version was never released, add --force.")
    with TemporaryDirectory() as scratch, chdir(scratch):
        _make(Path(scratch).resolve(), target)
    print(f"Wrote {target.relative_to(ROOT)}")


def _make(scratch: Path, target: Path) -> None:
    # No setting of the developer's may reach the data, or the data a server of theirs.
    for name in os.environ.keys() - {"PATH", "HOME", "LANG", "LC_ALL", "TMPDIR"}:
        del os.environ[name]
    os.environ.update(DATA_DIR=str(scratch / "data"), XDG_CACHE_HOME=str(scratch / "cache"))
    load_django()
    migrate()
    from scripts.kept_story import answers, tell

    report = tell(scratch / "drawings")
    (scratch / "answers.json").write_text(json.dumps(answers()))
    with closing(sqlite3.connect(scratch / "data/db.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(scratch / "db.sqlite3")])
    files = sorted(path for path in (scratch / "data/files").rglob("*") if path.is_file())
    members = {"answers.json": scratch / "answers.json", "data/db.sqlite3": scratch / "db.sqlite3"}
    members |= {str(path.relative_to(scratch)): path for path in files}
    for name, path in members.items():
        if any(os.fsencode(folder) in path.read_bytes() for folder in (scratch, ROOT)):
            sys.exit(f"{name} holds a path of this machine.")
    target.mkdir(parents=True, exist_ok=True)
    (target / "conflicts.json").write_bytes(report)
    with tarfile.open(target / "data.tar.xz", "w:xz") as archive:
        for name, path in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                archive.addfile(entry, content)


if __name__ == "__main__":
    main()
