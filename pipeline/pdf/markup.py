"""Joins a set's pages into one annotated PDF. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.pdf.comments import STROKED_TEXT_AUTHOR
from pipeline.pdf.joined_layers import add_layer
from pipeline.pdf.joined_links import FileLink, link_pages
from pipeline.pdf.joining import copy_pages
from pipeline.pdf.mark_names import MarkName
from pipeline.pdf.marks import Bookmark, Mark, MarkedPage
from pipeline.pdf.origins import sign_file, sign_page
from pipeline.pdf.rotation import annotation_box, rotation_matrix, user_unit

AUTHOR = "Conflict Checker"
#: Points.
BORDER = 1.5
LABEL_SIZE = 8
#: Points of drawing that a bookmark shows on each side of its mark.
BOOKMARK_MARGIN = 200
STAMP = "SUPERSEDED"
STAMP_COLOUR = (0.8, 0, 0)
#: The stamp's lettering, as a share of the page's shorter side.
STAMP_SIZE = 0.1
#: Copied pages are held in memory until they are saved, so a large set is saved in parts of about this many.
PART_PAGES = 60

#: Consecutive pages of one file. They are copied together, so that they share fonts and keep their links.
Run = list[MarkedPage]


def write_markup(
    pages: Sequence[MarkedPage], bookmarks: Sequence[Bookmark], title: str, links: bool, out: Path
) -> None:
    between: list[FileLink] = []
    # Streams are written as they came. Cleaning or recompressing a big set takes minutes.
    for number, part in enumerate(_parts(pages)):
        with pymupdf.open(out if number else None, filetype="pdf") as joined:
            between += _append(joined, part, links)
            joined.save(str(out), incremental=number > 0, encryption=pymupdf.PDF_ENCRYPT_KEEP)
    with pymupdf.open(out, filetype="pdf") as joined:
        link_pages(joined, pages, between)
        _bookmark(joined, bookmarks, _mark(joined, pages))
        _name_pages(joined, pages)
        sign_file(joined, pages[0].origin.job)
        joined.set_metadata({"title": title, "creator": AUTHOR})
        joined.saveIncr()


def try_page(page: MarkedPage) -> None:
    """Fails, hangs or crashes if this page is one that makes `write_markup` do so."""
    with pymupdf.open() as scratch:
        link_pages(scratch, [page], _append(scratch, [[page]], links=False))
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


def _append(joined: pymupdf.Document, runs: list[Run], links: bool) -> list[FileLink]:
    """Returns the pages' links to other files."""
    between: list[FileLink] = []
    for run in runs:
        first, last = run[0].origin, run[-1].origin
        if (stand_in := run[0].stand_in) is None:
            between += copy_pages(joined, run[0].source, first.file, range(first.page - 1, last.page), links)
            continue
        for _ in run:
            joined.new_page().insert_textbox(pymupdf.Rect(72, 72, 520, 720), stand_in, fontsize=12)
    return between


def _mark(joined: pymupdf.Document, pages: Sequence[MarkedPage]) -> dict[MarkName, int]:
    """Returns the object number of each mark, by its name."""
    pdf, marks = mupdf.pdf_specifics(joined.this), {}
    layer = pdf.pdf_new_indirect(add_layer(pdf, AUTHOR), 0)
    for index, page in enumerate(pages):
        stored = pdf.pdf_lookup_page_obj(index)
        sign_page(stored, page.origin)
        theirs = stored.pdf_dict_gets("Annots").pdf_array_len()
        if page.marks and page.stand_in is None:
            copy = joined[index]
            marks.update({mark.name: _annotate(copy, mark) for mark in page.marks})
            _label_all(copy, page.marks, marks)
        if page.superseded:
            _stamp(joined[index], MarkName(page.origin.job, "", f"superseded.{index + 1}"))
        listed = stored.pdf_dict_gets("Annots")
        for ours in range(theirs, listed.pdf_array_len()):
            listed.pdf_array_get(ours).pdf_dict_puts("OC", layer)
    return marks


def _annotate(page: pymupdf.Page, mark: Mark) -> int:
    square = page.add_rect_annot(_unrotated(page, mark.box))
    square.set_colors(stroke=mark.colour)
    square.set_border(width=BORDER / user_unit(page))
    square.set_info(title=AUTHOR, subject=mark.subject, content=mark.comment)
    square.update()
    _name(page, square, mark.name)
    if mark.line:
        line = page.add_polyline_annot([_unrotated(page, Box(*point, *point)).tl for point in mark.line])
        line.set_colors(stroke=mark.colour)
        line.set_border(width=BORDER / user_unit(page))
        line.set_info(title=AUTHOR, subject=mark.subject, content=mark.measures)
        line.update(opacity=0.7)
        _name(page, line, mark.name.of("measured"))
    return int(square.xref)


def _label_all(page: pymupdf.Page, marks: Sequence[Mark], squares: dict[MarkName, int]) -> None:
    """A label never hides words or another mark. Where there is no room it is left out."""
    words = [Box(*word[:4]) for word in page.get_text("words")]
    taken = [*(mark.box for mark in marks), *_stroked_lettering(page)]
    paper = Box(*page.rect)
    for mark in (mark for mark in marks if mark.label):
        for place in _label_places(mark):
            at = _unrotated(page, place)
            hides = any(map(place.touches, taken)) or any(map(Box(at.x0, at.y0, at.x1, at.y1).touches, words))
            if paper.contains(place) and not hides:
                _label(page, mark, place, squares[mark.name])
                taken.append(place)
                break


def _stroked_lettering(page: pymupdf.Page) -> Iterator[Box]:
    """As shown. It is linework, so only AutoCAD's annotations tell where it is."""
    # Not `page.annots()`, which searches the whole list for each one.
    annot = page.first_annot
    while annot:
        if mupdf.pdf_annot_obj(annot.this).pdf_dict_gets("T").pdf_to_text_string() == STROKED_TEXT_AUTHOR:
            yield annotation_box(annot)
        annot = annot.next


def _label_places(mark: Mark) -> list[Box]:
    """Above, below, left and right of the mark."""
    width = pymupdf.get_text_length(mark.label, fontsize=LABEL_SIZE) + LABEL_SIZE / 2
    height = LABEL_SIZE * 1.2
    box = mark.box.grown(BORDER)
    level = box.cy - height / 2
    corners = [(box.x0, box.y0 - height), (box.x0, box.y1), (box.x0 - width, level), (box.x1, level)]
    return [Box(x, y, x + width, y + height) for x, y in corners]


def _label(page: pymupdf.Page, mark: Mark, place: Box, square: int) -> None:
    label = page.add_freetext_annot(
        _unrotated(page, place),
        mark.label,
        fontsize=LABEL_SIZE / user_unit(page),
        text_color=mark.colour,
        fill_color=(1, 1, 1),
        opacity=0.85,
        align=pymupdf.TEXT_ALIGN_CENTER,
        rotate=page.rotation,
    )
    _sign_text(page, label, mark.subject, mark.name.of("label"))
    # As a group, an editor lists the two once, and moves or deletes them together.
    page.parent.xref_set_key(label.xref, "IRT", f"{square} 0 R")
    page.parent.xref_set_key(label.xref, "RT", "/Group")


def _stamp(page: pymupdf.Page, name: MarkName) -> None:
    """Across the middle of the page, and faint enough to read the drawing through."""
    paper = Box(*page.rect)
    size = STAMP_SIZE * min(page.rect.width, page.rect.height)
    stamp = page.add_freetext_annot(
        _unrotated(page, Box(paper.x0, paper.cy - size * 0.7, paper.x1, paper.cy + size * 0.7)),
        STAMP,
        fontsize=size / user_unit(page),
        text_color=STAMP_COLOUR,
        opacity=0.6,
        align=pymupdf.TEXT_ALIGN_CENTER,
        rotate=page.rotation,
    )
    _sign_text(page, stamp, "This page is superseded, and was not checked.", name)


def _sign_text(page: pymupdf.Page, text: pymupdf.Annot, subject: str, name: MarkName) -> None:
    text.set_info(title=AUTHOR, subject=subject)
    _name(page, text, name)
    # MuPDF adds a callout line to the page's corner, which an editor may draw once the text is moved.
    page.parent.xref_set_key(text.xref, "CL", "null")


def _name(page: pymupdf.Page, annotation: pymupdf.Annot, name: MarkName) -> None:
    page.parent.xref_set_key(annotation.xref, "NM", pymupdf.get_pdf_str(str(name)))


def _name_pages(joined: pymupdf.Document, pages: Sequence[MarkedPage]) -> None:
    # Not `set_page_labels`, which does not escape a name.
    names = (pymupdf.get_pdf_str(page.name or str(number)) for number, page in enumerate(pages, 1))
    labels = " ".join(f"{index}<</P{name}>>" for index, name in enumerate(names))
    joined.xref_set_key(joined.pdf_catalog(), "PageLabels", f"<</Nums[{labels}]>>")


def _unrotated(page: pymupdf.Page, box: Box) -> pymupdf.Rect:
    return pymupdf.Rect(pymupdf.Rect(*box) * ~rotation_matrix(page))


def _bookmark(joined: pymupdf.Document, bookmarks: Sequence[Bookmark], marks: dict[MarkName, int]) -> None:
    joined.set_toc([[entry.level, entry.title, entry.page] for entry in bookmarks], collapse=2)
    for entry, xref in zip(bookmarks, joined.get_outline_xrefs(), strict=True):
        view = "/Fit"
        if entry.mark in marks:
            # The annotation's own rectangle is in the file's coordinates, whatever the page's rotation.
            edges = joined.xref_get_key(marks[entry.mark], "Rect")[1].strip("[]").split()
            around = Box(*map(float, edges)).grown(BOOKMARK_MARGIN)
            view = "/FitR " + " ".join(f"{edge:.1f}" for edge in around)
        joined.xref_set_key(xref, "A", f"<</S/GoTo/D[{joined.page_xref(entry.page - 1)} 0 R{view}]>>")
