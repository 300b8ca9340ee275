"""Wave 1: read every page."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from pipeline.model.digest import digest
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.errors import HelperLost, PdfFailure
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.report import InputFile, ProjectInput, Report
from pipeline.model.sheet import DAMAGED, Sheet, Unread
from pipeline.pdf.pool import PdfPool
from pipeline.read.set import assemble
from pipeline.read.version import reader_version
from pipeline.run.waves.page_hashes import hash_pages, page_hashes
from pipeline.run.waves.wave import Failed, Run, Wave

READER = "pipeline.read.pdf_page:read_page"
#: Seconds a page. The densest real sheets take a few, so one that takes this long is stuck.
PAGE_DEADLINE = 60.0
OCR_READER = "pipeline.read.pdf_page:read_page_with_ocr"
#: Seconds that OCR may spend on a page. A dense scan takes about 30, so this leaves room for a busy machine.
OCR_DEADLINE = 240.0
WEIGHER = "pipeline.pdf.weights:page_weights"
#: For each helper. The pages before these keep their order, so that their pace tells the time left.
LAST_PAGES = 16


def read_page(source: Path, ref: PageRef, pdf: PdfPool, *, use_ocr: bool = True) -> Sheet:
    """The page as read, or a sheet that says why it could not be."""
    try:
        sheet = _read(pdf, READER, source, ref, deadline=PAGE_DEADLINE)
    except PdfFailure as failure:
        return Sheet(ref, failure=str(failure))
    if sheet.failure or sheet.void or not use_ocr or not sheet.wants_ocr:
        return sheet
    try:
        arguments = source, ref, sheet.title_block, OCR_DEADLINE
        again = _read(pdf, OCR_READER, *arguments, deadline=OCR_DEADLINE + PAGE_DEADLINE)
    except PdfFailure as failure:
        sheet.unread.append(
            Unread(f"OCR failed: {failure}.", Box(0, 0, sheet.width, sheet.height), passing=True)
        )
        return sheet
    # MuPDF warns of a broken picture only the first time that it unpacks it.
    if sheet.damaged and not again.damaged:
        again.unread.append(DAMAGED)
    return again


def _read(pdf: PdfPool, reader: str, *arguments: object, deadline: float) -> Sheet:
    try:
        sheet: Sheet = pdf.call(reader, *arguments, deadline=deadline)
    except HelperLost:
        # The fault may have been the helper's: an earlier page's leavings, or a kill from outside.
        sheet = pdf.call(reader, *arguments, deadline=deadline)
    return sheet


class ReadWave(Wave[Sheet, DrawingSet]):
    """A scope is `file:page`, with the file by its place in the input, since a name can be too long."""

    name = "read"
    label = "Reading sheets"
    result_type = Sheet
    output_type = DrawingSet

    def scopes(self, run: Run) -> list[str]:
        files = enumerate(run.input.files, start=1)
        return [f"{place}:{page}" for place, file in files for page in range(1, file.pages + 1)]

    def working_order(self, run: Run, scopes: list[str]) -> list[str]:
        """The last pages go heaviest first, so that no helper is left alone with a long one."""
        split = max(len(scopes) - LAST_PAGES * run.pdf.size, 0)
        weights: dict[str, int] = {}
        for file, group in groupby(scopes[split:], lambda scope: page_of(run.input, scope)[0]):
            pages = {scope: page_of(run.input, scope)[1].page for scope in group}
            weights.update(zip(pages, _weights(run, file, list(pages.values())), strict=True))
        return [*scopes[:split], *sorted(weights, key=lambda scope: -weights[scope])]

    def work(self, run: Run, scope: str) -> Sheet:
        file, ref = page_of(run.input, scope)
        sheet = read_page(run.store.path(file.blob), ref, run.pdf, use_ocr=run.config.use_ocr)
        sheet.content_hash = hash_pages(run, file, [ref.page])[0]
        return sheet

    def reuse_key(self, run: Run, scope: str, result: Sheet) -> str:
        failed = result.failure or any(part.passing for part in result.unread)
        return "" if failed else reading_key(run, result.content_hash)

    def reuse_keys(self, run: Run, earlier: Report | None) -> dict[str, str]:
        hashes = page_hashes(run, earlier)
        return {scope: reading_key(run, hashes[page_of(run.input, scope)[1]]) for scope in self.scopes(run)}

    def fold(self, run: Run, results: Mapping[str, Sheet | Failed]) -> DrawingSet:
        sheets = [_placed(result, page_of(run.input, scope)[1]) for scope, result in results.items()]
        return assemble(sheets, run.config.sheet_fixes, run.input.files)


def reading_key(run: Run, content_hash: str | None) -> str:
    return digest(reader_version(), str(run.config.use_ocr), content_hash) if content_hash else ""


def _weights(run: Run, file: InputFile, pages: list[int]) -> list[int]:
    source = run.store.path(file.blob)
    if file.pages == 1:
        return [source.stat().st_size]
    try:
        weights: list[int] = run.pdf.call(WEIGHER, source, pages)
    except PdfFailure:
        return [0] * len(pages)
    return weights


def _placed(result: Sheet | Failed, ref: PageRef) -> Sheet:
    """A sheet that an earlier run read names the file that held it then."""
    return Sheet(ref, failure=result.reason) if isinstance(result, Failed) else replace(result, ref=ref)


def page_of(project: ProjectInput, scope: str) -> tuple[InputFile, PageRef]:
    place, page = map(int, scope.split(":"))
    file = project.files[place - 1]
    return file, PageRef(file.file, page)


READ = ReadWave()
