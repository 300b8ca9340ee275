"""Joins a set's pages into one annotated PDF. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import pymupdf

from pipeline.geometry import Box
from pipeline.pdf.marks import Bookmark, Mark, MarkedPage

AUTHOR = "Conflict Checker"
#: Points.
BORDER = 1.5
LABEL_SIZE = 8
#: Points of drawing that a bookmark shows on each side of its mark.
BOOKMARK_MARGIN = 200


def write_markup(
    pages: Sequence[MarkedPage], bookmarks: Sequence[Bookmark], title: str, links: bool, out: Path
) -> None:
    with pymupdf.open() as joined:
        marks = _assemble(joined, pages, links)
        _bookmark(joined, bookmarks, marks)
        joined.set_metadata({"title": title, "creator": AUTHOR})
        # Streams are written as they came. Cleaning or recompressing a big set takes minutes.
        joined.save(out)


def try_page(page: MarkedPage) -> None:
    """Fails, hangs or crashes if this page is one that makes `write_markup` do so."""
    with pymupdf.open() as scratch:
        _assemble(scratch, [page], links=False)
        scratch.tobytes()


def _assemble(joined: pymupdf.Document, pages: Sequence[MarkedPage], links: bool) -> dict[str, int]:
    """Returns the object number of each mark, by its name."""
    layers: list[int] = []
    # Consecutive pages are copied together, so that they share fonts and keep their links.
    runs = groupby(enumerate(pages), lambda at: (at[1].source, at[1].page - at[0], at[1].stand_in))
    for (source, _, stand_in), run in runs:
        numbers = [page.page for _, page in run]
        if stand_in is None:
            layers += _copy(joined, source, numbers[0], numbers[-1], links)
            continue
        for _ in numbers:
            joined.new_page().insert_textbox(pymupdf.Rect(72, 72, 520, 720), stand_in, fontsize=12)
    _declare_layers(joined, layers)
    marks = {}
    for index, page in enumerate(pages):
        if page.marks and page.stand_in is None:
            copy = joined[index]
            marks.update({mark.name: _annotate(copy, mark) for mark in page.marks})
    return marks


def _copy(joined: pymupdf.Document, source: Path, first: int, last: int, links: bool) -> list[int]:
    """Returns the layers that came with the pages."""
    known = joined.xref_length()
    # Not the cached document: the layers are changed here, in memory.
    with pymupdf.open(source, filetype="pdf") as document:
        layers = document.get_ocgs()
        for xref, layer in layers.items():
            document.xref_set_key(xref, "Usage", f"<</View<</ViewState/{'ON' if layer['on'] else 'OFF'}>>>>")
        if last > document.page_count:
            raise IndexError(f"no page {last}")
        joined.insert_pdf(document, from_page=first - 1, to_page=last - 1, links=links)
    copied = range(known, joined.xref_length()) if layers else ()
    return [xref for xref in copied if joined.xref_get_key(xref, "Type")[1] == "/OCG"]


def _declare_layers(joined: pymupdf.Document, layers: list[int]) -> None:
    """Copying pages leaves the list of layers behind, and without it hidden layers would show."""
    if not layers:
        return
    hidden = [xref for xref in layers if joined.xref_get_key(xref, "Usage/View/ViewState")[1] == "/OFF"]
    every, off = (" ".join(f"{xref} 0 R" for xref in xrefs) for xrefs in (layers, hidden))
    joined.xref_set_key(
        joined.pdf_catalog(), "OCProperties", f"<</OCGs[{every}]/D<</Order[{every}]/OFF[{off}]>>>>"
    )


def _annotate(page: pymupdf.Page, mark: Mark) -> int:
    square = page.add_rect_annot(_unrotated(page, mark.box))
    square.set_colors(stroke=mark.colour)
    square.set_border(width=BORDER)
    square.set_info(title=AUTHOR, subject=mark.subject, content=mark.comment)
    square.update()
    page.parent.xref_set_key(square.xref, "NM", pymupdf.get_pdf_str(mark.name))
    if mark.label:
        _label(page, mark)
    return int(square.xref)


def _label(page: pymupdf.Page, mark: Mark) -> None:
    width = pymupdf.get_text_length(mark.label, fontsize=LABEL_SIZE) + LABEL_SIZE / 2
    height = LABEL_SIZE * 1.2
    x0 = max(0, min(mark.box.x0, page.rect.width - width))
    y0 = max(0, mark.box.y0 - height)
    label = page.add_freetext_annot(
        _unrotated(page, Box(x0, y0, x0 + width, y0 + height)),
        mark.label,
        fontsize=LABEL_SIZE,
        text_color=mark.colour,
        fill_color=(1, 1, 1),
        opacity=0.85,
        align=pymupdf.TEXT_ALIGN_CENTER,
        rotate=page.rotation,
    )
    label.set_info(title=AUTHOR, subject=mark.subject)


def _unrotated(page: pymupdf.Page, box: Box) -> pymupdf.Rect:
    return pymupdf.Rect(*box) * page.derotation_matrix


def _bookmark(joined: pymupdf.Document, bookmarks: Sequence[Bookmark], marks: dict[str, int]) -> None:
    joined.set_toc([[entry.level, entry.title, entry.page] for entry in bookmarks], collapse=2)
    for entry, xref in zip(bookmarks, joined.get_outline_xrefs(), strict=True):
        view = "/Fit"
        if entry.mark in marks:
            # The annotation's own rectangle is in the file's coordinates, whatever the page's rotation.
            edges = joined.xref_get_key(marks[entry.mark], "Rect")[1].strip("[]").split()
            around = Box(*map(float, edges)).grown(BOOKMARK_MARGIN)
            view = "/FitR " + " ".join(f"{edge:.1f}" for edge in around)
        joined.xref_set_key(xref, "A", f"<</S/GoTo/D[{joined.page_xref(entry.page - 1)} 0 R{view}]>>")
