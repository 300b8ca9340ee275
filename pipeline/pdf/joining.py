"""Copies pages into another PDF with all that is on them. Runs inside a helper process.

PyMuPDF's `insert_pdf` leaves out replies, groups, popups and measuring scales, and rebuilds links.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.documents import array_of, members
from pipeline.pdf.joined_bookmarks import bookmarks_of
from pipeline.pdf.joined_layers import copy_layers
from pipeline.pdf.joined_links import FileLink, file_link, settle_actions
from pipeline.pdf.late_streams import LateStreams
from pipeline.pdf.mark_names import ORIGINAL
from pipeline.pdf.marks import Bookmark

INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
#: Scripts, editors' private copies of the page, and what leads into the rest of its file.
LEFT_BEHIND = ("Parent", "AA", "PieceInfo", "Thumb", "B", "StructParents", "DPart")
#: A field's ancestors are followed no further, since a damaged form can run in a circle.
DEEPEST_FIELD = 32
#: Flags of an annotation: read-only, and locked.
FIXED = 64 | 128
#: Where Bluebeam lists the review states that a firm has defined. Annotations name them.
STATUSES = "BSIStatus"

#: Gives the copy of an object, and the same copy each time.
Graft = Callable[[mupdf.PdfObj], mupdf.PdfObj]


class _Original(NamedTuple):
    #: The page in its file, which links and annotations refer to.
    stored: mupdf.PdfObj
    content: mupdf.PdfObj
    annotations: list[mupdf.PdfObj]


class Copied(NamedTuple):
    """What the pages had that leads elsewhere."""

    #: To other files.
    links: list[FileLink]
    #: With their pages counted in the joined file.
    bookmarks: list[Bookmark]


def copy_pages(
    joined: pymupdf.Document, source: Path, name: str, pages: range, links: bool, late: LateStreams | None
) -> Copied:
    """Appends those pages, counted from 0."""
    target = mupdf.pdf_specifics(joined.this)
    # Not the cached document: this one is taken apart, in memory.
    with pymupdf.open(source, filetype="pdf") as document:
        if pages.stop > document.page_count:
            raise IndexError(f"no page {pages.stop}")
        bookmarks = bookmarks_of(document, name, pages, joined.page_count + 1) if links else []
        if late and not late.has_room(source.stat().st_size):
            late.empty(document, source)
        pdf = mupdf.pdf_specifics(document.this)
        originals = [_original(pdf, index, links) for index in pages]
        catalog = _take_apart(pdf)
        shared = [catalog.pdf_dict_getp(path) for path in ("OCProperties", "AcroForm/DR", STATUSES)]
        try:
            graft, copies = _copies(target, originals, shared)
        except mupdf.FzErrorArgument:
            # The standard reads a reference past the file's last object as null, but MuPDF will not copy one.
            loose = [*shared, *(page.content for page in originals)]
            stored = (pdf.pdf_new_indirect(number, 0) for number in range(1, pdf.pdf_xref_len()))
            for each in chain(loose, stored):
                _drop_dangling(each, pdf.pdf_xref_len())
            graft, copies = _copies(target, originals, shared)
        for copy in copies:
            target.pdf_insert_page(-1, copy)
        kinds = defaultdict(list)
        for annotation in (each for copy in copies for each in members(copy.pdf_dict_gets("Annots"))):
            kinds[annotation.pdf_dict_gets("Subtype").pdf_to_name()].append(annotation)
        copy_layers(target, catalog.pdf_dict_gets("OCProperties"), name, graft)
        _copy_form(target, catalog.pdf_dict_gets("AcroForm"), kinds["Widget"], graft)
        _copy_statuses(target, members(graft(catalog.pdf_dict_gets(STATUSES))))
        return Copied(list(filter(None, map(file_link, kinds["Link"]))), bookmarks)


def _copies(
    target: mupdf.PdfDocument, originals: list[_Original], shared: list[mupdf.PdfObj]
) -> tuple[Graft, list[mupdf.PdfObj]]:
    """Nothing in the target refers to them yet, so this may fail and be tried again."""
    graft: Graft = mupdf.pdf_new_graft_map(target).pdf_graft_mapped_object
    copies: dict[int, mupdf.PdfObj] = {}
    for page in originals:
        # A file may list one page twice.
        once = page.stored.pdf_is_indirect() and graft(page.stored).pdf_to_num() not in copies
        copy = graft(page.stored) if once else target.pdf_add_new_dict(8)
        copies[copy.pdf_to_num()] = copy
    # The drawings come last, so that a failed try leaves little behind.
    for each in shared:
        graft(each)
    for copy, page in zip(copies.values(), originals, strict=True):
        if page.annotations:
            copy.pdf_dict_puts("Annots", array_of(target, map(graft, page.annotations)))
    for copy, (_, content, _) in zip(copies.values(), originals, strict=True):
        for at in range(content.pdf_dict_len()):
            copy.pdf_dict_put(content.pdf_dict_get_key(at), graft(content.pdf_dict_get_val(at)))
    return graft, list(copies.values())


def _drop_dangling(owner: mupdf.PdfObj, objects: int) -> None:
    is_dict = owner.pdf_is_dict()
    values = [owner.pdf_dict_get_val(at) for at in range(owner.pdf_dict_len())] if is_dict else members(owner)
    for at, value in reversed(list(enumerate(values))):
        if not value.pdf_is_indirect():
            _drop_dangling(value, objects)
        elif 0 < value.pdf_to_num() < objects:
            continue
        elif is_dict:
            owner.pdf_dict_del(owner.pdf_dict_get_key(at))
        else:
            owner.pdf_array_put(at, mupdf.PdfObj())


def _original(pdf: mupdf.PdfDocument, index: int, links: bool) -> _Original:
    page = pdf.pdf_lookup_page_obj(index)
    content = _content(page)
    return _Original(page, content, _annotations(pdf, content, links))


def _content(page: mupdf.PdfObj) -> mupdf.PdfObj:
    content = page.pdf_copy_dict()
    content.pdf_dict_puts("Type", mupdf.pdf_new_name("Page"))
    for key in INHERITED:
        if not (value := page.pdf_dict_gets_inheritable(key)).pdf_is_null():
            content.pdf_dict_puts(key, value)
    for key in LEFT_BEHIND:
        content.pdf_dict_dels(key)
    return content


def _annotations(pdf: mupdf.PdfDocument, content: mupdf.PdfObj, links: bool) -> list[mupdf.PdfObj]:
    """Takes them out of `content`, ready to be copied."""
    listed = [each for each in members(content.pdf_dict_gets("Annots")) if each.pdf_is_dict()]
    content.pdf_dict_dels("Annots")
    kept, true = [], mupdf.PdfObj(mupdf.PDF_ENUM_TRUE)
    for annotation in listed:
        kind = annotation.pdf_dict_gets("Subtype").pdf_to_name()
        if kind == "Link" and not links:
            continue
        if (
            kind == "Widget"
            and annotation.pdf_dict_gets_inheritable("V").pdf_dict_gets("ByteRange").pdf_is_array()
        ):
            _signature_as_stamp(annotation)
        if kind in ("Link", "Widget", "Screen"):
            settle_actions(pdf, annotation)
        annotation.pdf_dict_puts(ORIGINAL, true)
        kept.append(annotation if annotation.pdf_is_indirect() else pdf.pdf_add_object(annotation))
    return kept


def _signature_as_stamp(widget: mupdf.PdfObj) -> None:
    """A signature holds only for its own file. In any other, a reader would call the seal forged."""
    for key in ("V", "FT", "Parent", "Lock", "SV"):
        widget.pdf_dict_dels(key)
    widget.pdf_dict_puts("Subtype", mupdf.pdf_new_name("Stamp"))
    hidden = 0 if widget.pdf_dict_gets("AP").pdf_is_dict() else mupdf.PDF_ANNOT_IS_HIDDEN
    widget.pdf_dict_puts("F", mupdf.pdf_new_int(widget.pdf_dict_gets("F").pdf_to_int() | FIXED | hidden))


def _take_apart(pdf: mupdf.PdfDocument) -> mupdf.PdfObj:
    """Empties the pages and the catalog, so that a reference to one copies no more. Returns the catalog."""
    root = pdf.pdf_trailer().pdf_dict_gets("Root")
    catalog, emptied = root.pdf_copy_dict(), [root]
    for index in range(pdf.pdf_count_pages()):
        # A page that cannot be found is not among those being copied.
        with suppress(mupdf.FzErrorBase):
            emptied.append(pdf.pdf_lookup_page_obj(index))
    for each in emptied:
        if each.pdf_is_indirect():
            pdf.pdf_update_object(each.pdf_to_num(), pdf.pdf_new_dict(8))
    return catalog


def _copy_form(
    target: mupdf.PdfDocument, form: mupdf.PdfObj, widgets: list[mupdf.PdfObj], graft: Graft
) -> None:
    """Fields of one name share one value, so a name that an earlier file has is changed."""
    if not widgets:
        return
    root = target.pdf_trailer().pdf_dict_gets("Root")
    if not root.pdf_dict_gets("AcroForm").pdf_is_dict():
        root.pdf_dict_putp("AcroForm/Fields", target.pdf_new_array(len(widgets)))
    joined = root.pdf_dict_gets("AcroForm")
    for key in ("DA", "DR", "NeedAppearances"):
        if joined.pdf_dict_gets(key).pdf_is_null() and not form.pdf_dict_gets(key).pdf_is_null():
            joined.pdf_dict_puts(key, graft(form.pdf_dict_gets(key)))
    fields = joined.pdf_dict_gets("Fields")
    taken = {field.pdf_dict_gets("T").pdf_to_text_string() for field in members(fields)}
    for number, field in {top.pdf_to_num(): top for top in map(_top_field, widgets)}.items():
        if (name := field.pdf_dict_gets("T").pdf_to_text_string()) in taken:
            field.pdf_dict_puts("T", mupdf.pdf_new_text_string(f"{name} [{number}]"))
        fields.pdf_array_push(field)


def _copy_statuses(target: mupdf.PdfDocument, statuses: list[mupdf.PdfObj]) -> None:
    if statuses:
        root = target.pdf_trailer().pdf_dict_gets("Root")
        by_name = {
            tuple(status.pdf_dict_gets(key).pdf_to_text_string() for key in "MS"): status
            for status in (*members(root.pdf_dict_gets(STATUSES)), *statuses)
        }
        root.pdf_dict_puts(STATUSES, array_of(target, by_name.values()))


def _top_field(field: mupdf.PdfObj) -> mupdf.PdfObj:
    for _ in range(DEEPEST_FIELD):
        if not (parent := field.pdf_dict_gets("Parent")).pdf_is_dict():
            break
        field = parent
    return field
