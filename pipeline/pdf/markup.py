"""Joins a set's pages into one annotated PDF. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.pdf.joined_bookmarks import set_bookmarks
from pipeline.pdf.joined_layers import add_layer
from pipeline.pdf.joined_links import link_pages
from pipeline.pdf.joining import Copied, copy_pages
from pipeline.pdf.late_streams import HELD_BYTES, LateStreams
from pipeline.pdf.mark_names import MarkName
from pipeline.pdf.mark_writer import MarkWriter, add_font
from pipeline.pdf.marks import AUTHOR, Bookmark, MarkedPage
from pipeline.pdf.origins import sign_file, sign_page

#: Copied pages are held in memory until they are saved, so a large set is saved in parts of about this many.
PART_PAGES = 60

#: Consecutive pages of one file. They are copied together, so that they share fonts and keep their links.
Run = list[MarkedPage]


def write_markup(
    pages: Sequence[MarkedPage],
    bookmarks: Sequence[Bookmark],
    title: str,
    links: bool,
    out: Path,
    held: int = HELD_BYTES,
) -> None:
    """`links` keeps the files' own links and bookmarks."""
    copied: list[Copied] = []
    for number, part in enumerate(_parts(pages)):
        joined, late = pymupdf.open(out if number else None, filetype="pdf"), LateStreams(held)
        copied += _append(joined, part, links, late)
        late.save(joined, out, incremental=number > 0)
    with pymupdf.open(out, filetype="pdf") as joined:
        link_pages(joined, pages, [link for run in copied for link in run.links])
        theirs = [bookmark for run in copied for bookmark in run.bookmarks]
        set_bookmarks(joined, bookmarks, theirs, _mark(joined, pages))
        _name_pages(joined, pages)
        sign_file(joined, pages[0].origin.job)
        joined.set_metadata({"title": title, "creator": AUTHOR})
        joined.saveIncr()


def try_page(page: MarkedPage) -> None:
    """Fails, hangs or crashes if this page is one that makes `write_markup` do so."""
    with pymupdf.open() as scratch:
        _append(scratch, [[page]], links=False, late=None)
        link_pages(scratch, [page], [])
        _mark(scratch, [page])
        scratch.tobytes()


def _parts(pages: Sequence[MarkedPage]) -> list[list[Run]]:
    parts: list[list[Run]] = [[]]
    for _, run in groupby(
        enumerate(pages), lambda at: (at[1].source, at[1].origin.page - at[0], at[1].stand_in)
    ):
        if sum(map(len, parts[-1])) >= PART_PAGES:
            parts.append([])
        parts[-1].append([page for _, page in run])
    return parts


def _append(joined: pymupdf.Document, runs: list[Run], links: bool, late: LateStreams | None) -> list[Copied]:
    copied = []
    for run in runs:
        first, last = run[0].origin, run[-1].origin
        if (stand_in := run[0].stand_in) is None:
            pages = range(first.page - 1, last.page)
            copied.append(copy_pages(joined, run[0].source, first.file, pages, links, late))
            continue
        for _ in run:
            joined.new_page().insert_textbox(pymupdf.Rect(72, 72, 520, 720), stand_in, fontsize=12)
    return copied


def _mark(joined: pymupdf.Document, pages: Sequence[MarkedPage]) -> dict[MarkName, Box]:
    """Returns where each mark is, in the file's coordinates."""
    pdf, places = mupdf.pdf_specifics(joined.this), {}
    layer, font = add_layer(pdf, AUTHOR), add_font(pdf)
    for index, page in enumerate(pages):
        stored = pdf.pdf_lookup_page_obj(index)
        sign_page(stored, page.origin)
        if page.marks and page.stand_in is None:
            writer = MarkWriter(pdf, stored, layer, font)
            writer.mark_all(page.marks, page.lettering)
            places.update({mark.name: writer.frame.stored.box(mark.box) for mark in page.marks})
        if page.superseded:
            MarkWriter(pdf, stored, layer, font).stamp(
                MarkName(page.origin.job, "", f"superseded.{index + 1}")
            )
    return places


def _name_pages(joined: pymupdf.Document, pages: Sequence[MarkedPage]) -> None:
    # Not `set_page_labels`, which does not escape a name.
    names = (pymupdf.get_pdf_str(page.name or str(number)) for number, page in enumerate(pages, 1))
    labels = " ".join(f"{index}<</P{name}>>" for index, name in enumerate(names))
    joined.xref_set_key(joined.pdf_catalog(), "PageLabels", f"<</Nums[{labels}]>>")
