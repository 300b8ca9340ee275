"""Scores the links of addenda's items against a key.

python -m benchmarks.score_addenda SET ADDENDA --key benchmarks/keys/NAME.json
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks.plant.checker import checker, pdfs_of
from pipeline.model.addenda import AddendumItem


def score(items: Sequence[AddendumItem], keyed: Sequence[dict[str, Any]]) -> Iterator[str]:
    """An item is right when it links to all of its sheets and sections in the set, and to no other."""
    unkeyed = list(items)
    right = {False: 0, True: 0}
    for entry in keyed:
        place = entry["file"], entry["page"]
        item = next((i for i in unkeyed if (i.places[0].ref, i.label) == (place, entry["label"])), None)
        name = f"{entry['file']} p. {entry['page']}, {entry['label']}"
        if item is None:
            yield f"not read: {name}"
            continue
        unkeyed.remove(item)
        linked, wanted = (
            {link.number for link in item.links if link.file},
            {*entry["sheets"], *entry["sections"]},
        )
        right[entry["attached"]] += linked == wanted
        if linked != wanted:
            yield f"wrong: {name} links to {sorted(linked)}, and belongs to {sorted(wanted)}"
    yield from (f"not in the key: {item.name}" for item in unkeyed)
    for attached, kind in ((False, "the addenda's own items"), (True, "items of attached letters")):
        yield f"{right[attached]} of {sum(entry['attached'] == attached for entry in keyed)} right: {kind}"


def main(
    paths: Annotated[list[Path], typer.Argument(exists=True)],
    key: Annotated[Path, typer.Option(exists=True, dir_okay=False)],
    ocr: bool = False,
) -> None:
    """Checks the paths as one set, and prints how many items are linked rightly, and each that is not."""
    with checker(ocr=ocr) as check:
        report = check([file for path in paths for file in pdfs_of(path)])
    for line in score(report.addendum_items, json.loads(key.read_text())["items"]):
        print(line)


if __name__ == "__main__":
    typer.run(main)
