"""Compares two issues of a set from their drawings, and writes what changed into a folder."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pipeline.files.store import BlobStore
from pipeline.model import errors
from pipeline.model.config import RunConfig
from pipeline.model.errors import PdfFailure
from pipeline.model.finding import Record
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.report import SheetEntry, SheetPair
from pipeline.model.sheet import Sheet
from pipeline.pdf.pool import PdfPool
from pipeline.reissue.changes.records import SheetChanges, not_compared
from pipeline.reissue.sheets import pair_sheets
from pipeline.run.api import project_input, temporary_store
from pipeline.run.local import Progress, in_parallel, results_of
from pipeline.run.waves.index import INDEX
from pipeline.run.waves.read import READ
from pipeline.run.waves.wave import Run
from pipeline.run.writing import make_room

JSON_CHANGES = "changes.json"
#: Pixels along an overlay's longer side: small lettering on a full-size sheet can just be read.
OVERLAY_SIDE = 4000


class ComparedSheet(SheetPair):
    changes: SheetChanges
    #: The name of its picture, beside this file.
    overlay: str | None = None


class SetChanges(Record):
    changed: tuple[ComparedSheet, ...]
    same: tuple[SheetEntry, ...]
    added: tuple[SheetEntry, ...]
    absent: tuple[SheetEntry, ...]


def compare_sets(
    old: Sequence[Path], new: Sequence[Path], out: Path, config: RunConfig, pdf: PdfPool, progress: Progress
) -> SetChanges:
    with temporary_store([*old, *new]) as store:
        make_room([out / JSON_CHANGES], [])
        before, after = (_read(paths, config, store, pdf, progress) for paths in (old, new))
        pairs = pair_sheets(before.output(INDEX).sheets, after.output(INDEX).sheets)
        named = {_picture_name(n, pair.new): pair for n, pair in enumerate(pairs.changed, start=1)}
        compared = in_parallel(
            "Comparing sheets",
            list(named),
            lambda name: _compare(before, after, named[name], out / name),
            pdf.size,
            progress,
        )
    same = tuple(pair.new for pair in pairs.same)
    found = SetChanges(changed=tuple(compared.values()), same=same, added=pairs.added, absent=pairs.absent)
    with errors.writing(str(out / JSON_CHANGES)):
        (out / JSON_CHANGES).write_text(found.model_dump_json(indent=2), encoding="utf-8")
    return found


def _read(
    paths: Sequence[Path], config: RunConfig, store: BlobStore, pdf: PdfPool, progress: Progress
) -> Run:
    outputs: dict[str, Any] = {}
    run = Run(config, project_input(paths, (), store, pdf), store, pdf, fetch=lambda w: outputs[w.name])
    outputs[READ.name] = READ.fold(run, results_of(READ, run, progress))
    outputs[INDEX.name] = INDEX.build(run)
    return run


def _picture_name(place: int, entry: SheetEntry) -> str:
    return f"overlay-{place:03}-{re.sub(r'[^A-Za-z0-9.-]', '_', entry.number or 'unnumbered')[:40]}.png"


def _page(run: Run, entry: SheetEntry) -> tuple[Path, Sheet]:
    blob = next(file.blob for file in run.input.files if file.file == entry.file)
    return run.store.path(blob), run.output(READ).at(PageRef(entry.file, entry.page))


def _compare(before: Run, after: Run, pair: SheetPair, picture: Path) -> ComparedSheet:
    (old_path, old), (new_path, new) = _page(before, pair.old), _page(after, pair.new)
    whole, scale = Box(0, 0, new.width, new.height), OVERLAY_SIDE / max(new.width, new.height, 1)
    try:
        changes = after.pdf.call("pipeline.reissue.changes.sheet:compare_pages", old_path, old, new_path, new)
        pages = (old_path, old.ref.page), (new_path, new.ref.page)
        png = after.pdf.call("pipeline.pdf.overlay:render_overlay", *pages, changes.placement, whole, scale)
    except PdfFailure as failure:
        return ComparedSheet(old=pair.old, new=pair.new, changes=not_compared(failure))
    if png:
        with errors.writing(str(picture)):
            picture.write_bytes(png)
    return ComparedSheet(old=pair.old, new=pair.new, changes=changes, overlay=png and picture.name)
