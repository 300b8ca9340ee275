"""Open PDFs, kept for the next call. For use inside helpers only."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from pathlib import Path

import pymupdf
from pymupdf import mupdf

#: Calls come file by file, or go back and forth between the few sheets of one finding.
OPEN_DOCUMENTS = 4
#: Agents come back to the same sheets throughout a job.
PAGES_APART = 48


def open_page(path: Path | str, page: int) -> pymupdf.Page:
    """The page, counted from 1. Its document is shared with later calls, so leave it unchanged."""
    return _load(_open_document(str(path), _version(path)), page)


def open_page_apart(path: Path, page: int, use: Hashable) -> pymupdf.Page:
    """In a document that only calls for the same page and `use` share, with all that MuPDF keeps of it."""
    return _load(_open_apart(str(path), (_version(path), page, use)), page)


def _version(path: Path | str) -> tuple[int, ...]:
    status = Path(path).stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _load(document: pymupdf.Document, page: int) -> pymupdf.Page:
    if not 1 <= page <= document.page_count:
        raise IndexError(f"there is no page {page}")
    loaded: pymupdf.Page = document.load_page(page - 1)
    return loaded


@lru_cache(maxsize=OPEN_DOCUMENTS)
def _open_document(path: str, version: tuple[int, ...]) -> pymupdf.Document:
    """`version` is only a cache key, so that a file rewritten in place is opened again."""
    return pymupdf.open(path, filetype="pdf")


@lru_cache(maxsize=PAGES_APART)
def _open_apart(path: str, key: Hashable) -> pymupdf.Document:
    return pymupdf.open(path, filetype="pdf")


def members(array: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    return [array.pdf_array_get(n) for n in range(array.pdf_array_len())]


def array_of(target: mupdf.PdfDocument, values: Iterable[mupdf.PdfObj]) -> mupdf.PdfObj:
    array = target.pdf_new_array(1)
    for value in values:
        array.pdf_array_push(value)
    return array
