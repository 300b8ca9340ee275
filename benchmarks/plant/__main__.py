"""The command: recall and new false findings for each check, for each set and in total."""

from __future__ import annotations

from collections import Counter
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

import pipeline
from benchmarks.plant.planters import PLANTERS
from benchmarks.plant.trial import Result, measure


def main(
    sets: Annotated[list[Path], typer.Argument(exists=True, help="Each is a PDF or a folder of PDFs.")],
    seed: int = 1,
    runs: Annotated[int, typer.Option(min=1, help="How many planted copies of each set to check.")] = 4,
    keep: Annotated[Path | None, typer.Option(help="A folder in which to keep the rewritten files.")] = None,
    ocr: Annotated[bool, typer.Option(help="Defects are planted only in text, which needs no OCR.")] = False,
) -> None:
    """Plants defects in copies of real sets, and reports how many are found without a model."""
    check = partial(pipeline.check, ocr=ocr, model=False)
    total = Result()
    for path in sets:
        files = sorted(path.rglob("*.[pP][dD][fF]")) if path.is_dir() else [path]
        if not files or len({file.name for file in files}) < len(files):
            raise typer.BadParameter(f"{path} must hold PDFs, each with a name of its own.")
        with TemporaryDirectory() as scratch:
            folder = (keep or Path(scratch)) / path.stem
            result = measure(files, check, PLANTERS, seed=seed, runs=runs, folder=folder)
        print(table(path.name, result))
        for defect in result.missed:
            print(f"  missed {defect}")
        for finding in result.false:
            print(f"  false {finding.check}: {finding.title} ({', '.join(finding.sheets)})")
        total.add(result)
    if len(sets) > 1:
        print(table("All sets", total))


def table(name: str, result: Result) -> str:
    found = Counter(defect.check for defect in result.found)
    planted = found + Counter(defect.check for defect in result.missed)
    false = Counter(finding.check for finding in result.false)
    rows = [(check, planted[check], found[check], false[check]) for check in sorted(planted + false)]
    rows.append(("total", planted.total(), found.total(), false.total()))
    lines = [f"\n{name}", f"  {'check':24}planted   found  recall  new false"]
    for check, count, hits, wrong in rows:
        recall = f"{hits / count:.0%}" if count else "-"
        lines.append(f"  {check:24}{count:7}{hits:8}{recall:>8}{wrong:11}")
    if result.unwritten:
        lines.append(f"  {len(result.unwritten)} more could not be written cleanly, and were left out.")
    return "\n".join(lines)


if __name__ == "__main__":
    typer.run(main)
