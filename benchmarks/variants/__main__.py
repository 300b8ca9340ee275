"""The command: the findings that each way of saving a set loses or gains."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

import pipeline
from benchmarks.variants.saving import SAVERS


def main(
    sets: Annotated[list[Path], typer.Argument(exists=True, help="Each is a PDF or a folder of PDFs.")],
    way: Annotated[list[str] | None, typer.Option(help=f"Of {', '.join(SAVERS)}. Default: all.")] = None,
    ocr: Annotated[bool, typer.Option(help="A scan is read with OCR either way.")] = True,
) -> None:
    """Saves real sets in other ways, and compares the findings."""
    for path in sets:
        files = sorted(path.glob("*.[pP][dD][fF]")) if path.is_dir() else [path]
        before = findings(files, ocr=ocr)
        print(f"{path.name}: {len(before)} findings")
        for name in way or SAVERS:
            with TemporaryDirectory() as folder:
                for file in files:
                    SAVERS[name](file, Path(folder))
                after = findings([Path(folder)], ocr=ocr or name == "scanned")
            print(f"  {name:12} kept {len(before.keys() & after)}, gained {len(after.keys() - before)}")
            for sign, these, those in (("-", before, after), ("+", after, before)):
                for key in sorted(these.keys() - those):
                    print(f"    {sign} {these[key]}", flush=True)


def findings(paths: list[Path], *, ocr: bool) -> dict[str, str]:
    """Each finding's words, by fingerprint."""
    found = pipeline.check(paths, ocr=ocr, model=False).validated_issues
    return {f.fingerprint: f"{f.check}: {f.title}" for f in found if f.category != "analysis_gap"}


if __name__ == "__main__":
    typer.run(main)
