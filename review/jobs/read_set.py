"""A job's read set. Each page's reading is stored already, so only what the fold changed is stored again."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from pipeline.model.digest import digest, file_hash
from pipeline.model.drawing_set import DrawingSet, Letter
from pipeline.model.page import PageRef
from pipeline.model.report import ProjectInput
from pipeline.model.sheet import Sheet
from pipeline.model.workings import Workings
from pipeline.read.version import reader_version
from pipeline.run.waves.read import READ, page_of
from pipeline.run.waves.wave import Failed, Run
from review.jobs.models import Job
from review.jobs.results import Results, results_of
from review.jobs.workings import earlier_workings

_PARTS = tuple(part.name for part in fields(Sheet) if part.name != "ref")


class _Settled(BaseModel):
    #: For each of the outline's pages, the parts that differ from its reading.
    changed: list[list[str]]
    #: The set, with only those parts on its pages.
    outline: DrawingSet


def fold_readings(job: Job, run: Run) -> tuple[DrawingSet, bytes]:
    """The set, and what to store for `load_read_set`."""
    results = results_of(job, READ)
    # The fold changes lists in place. What they hold is frozen.
    read = {
        ref: [_copied(getattr(page, part)) for part in _PARTS] for ref, page in _readings(job.input, results)
    }
    drawings: DrawingSet = READ.fold(run, results.values)
    changed = {
        page.ref: [
            part for part, was in zip(_PARTS, read[page.ref], strict=True) if getattr(page, part) != was
        ]
        for page in drawings.pages
    }
    outline = _with_pages(
        drawings, lambda page: Sheet(page.ref, **{part: getattr(page, part) for part in changed[page.ref]})
    )
    settled = _Settled(changed=[changed[page.ref] for page in drawings.pages], outline=outline)
    drawings.workings = _workings(job, results, drawings, settled.changed)
    return drawings, settled.model_dump_json().encode()


def load_read_set(job: Job, data: bytes) -> DrawingSet:
    if not data.startswith(b'{"changed"'):
        # Version 0.1.0 stored the whole set.
        return READ.output_json.validate_json(data)
    settled, results = _Settled.model_validate_json(data), results_of(job, READ)
    drawings, readings = settled.outline, dict(_readings(job.input, results))
    for page, changed in zip(drawings.pages, settled.changed, strict=True):
        for part in (part for part in _PARTS if part not in changed):
            setattr(page, part, getattr(readings[page.ref], part))
    drawings.workings = _workings(job, results, drawings, settled.changed)
    return drawings


def _readings(project: ProjectInput, results: Results) -> Iterator[tuple[PageRef, Sheet]]:
    for scope, result in results.values.items():
        ref = page_of(project, scope)[1]
        yield ref, Sheet(ref) if isinstance(result, Failed) else result


def _copied(part: Any) -> Any:
    return list(part) if isinstance(part, list) else part


def _with_pages(drawings: DrawingSet, instead: Callable[[Sheet], Sheet]) -> DrawingSet:
    def each(pages: list[Sheet]) -> list[Sheet]:
        return list(map(instead, pages))

    letters = [Letter(letter.name, each(letter.pages), each(letter.attached)) for letter in drawings.letters]
    return DrawingSet(each(drawings.sheets), superseded=each(drawings.superseded), letters=letters)


def _workings(job: Job, results: Results, drawings: DrawingSet, changed: list[list[str]]) -> Workings:
    """A page is its stored reading, and what the fold changed in it."""
    project = job.input
    stored = {page_of(project, scope)[1]: sha256 for scope, sha256 in results.stored.items()}

    def key(page: Sheet, parts: list[str]) -> str:
        differences = READ.result_json.dump_json(page, include=set(parts)).decode()
        return digest(reader_version(), _server_version(), stored.get(page.ref, ""), differences)

    keys = [(page, key(page, parts)) for page, parts in zip(drawings.pages, changed, strict=True)]
    # Fetched now: an outage in the middle of a check would be taken for the check's fault.
    return Workings(keys, earlier_workings(job))


@cache
def _server_version() -> str:
    """A hash of the server's source. Some recalled work is its own, and the reader's version omits it."""
    return digest(*map(file_hash, sorted(Path(__file__).parents[1].rglob("*.py"))))
