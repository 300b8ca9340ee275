"""The links of a joined PDF: those that its files had, and those that callouts get. For helpers only."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.pdf.documents import members
from pipeline.pdf.mark_names import MarkName
from pipeline.pdf.marks import MarkedPage

#: Points of drawing that a link shows on each side of its view.
VIEW_MARGIN = 36
#: Points around a callout's lettering that can be clicked too.
REACH = 2
#: Of one annotation's actions. They can run in a circle.
MOST_ACTIONS = 32


class FileLink(NamedTuple):
    """A link to a page of another file, which may be in the set too."""

    xref: int
    #: The file's base name, case-folded.
    target: PageRef


def settle_actions(pdf: mupdf.PdfDocument, annotation: mupdf.PdfObj) -> None:
    """Spells out named destinations, since two files may use one name, and takes scripts out."""
    annotation.pdf_dict_dels("AA")
    _spell_out(pdf, annotation, "Dest")
    actions = [annotation.pdf_dict_gets("A")]
    for _ in range(MOST_ACTIONS):
        if not actions:
            return
        action = actions.pop()
        kind, following = action.pdf_dict_gets("S").pdf_to_name(), action.pdf_dict_gets("Next")
        actions += [following] if following.pdf_is_dict() else members(following)
        if kind == "JavaScript":
            action.pdf_dict_puts("JS", mupdf.pdf_new_text_string(""))
        elif kind == "GoTo":
            action.pdf_dict_dels("SD")
            _spell_out(pdf, action, "D")
    if actions:
        annotation.pdf_dict_dels("A")


def file_link(link: mupdf.PdfObj) -> FileLink | None:
    action = link.pdf_dict_gets("A")
    file, place = action.pdf_dict_gets("F"), action.pdf_dict_gets("D")
    if action.pdf_dict_gets("S").pdf_to_name() not in ("GoToR", "Launch"):
        return None
    if place.pdf_is_string() or place.pdf_is_name():
        return None
    names = (file, file.pdf_dict_gets("UF"), file.pdf_dict_gets("F"))
    path = next((name.pdf_to_text_string() for name in names if name.pdf_is_string()), "")
    page = place.pdf_array_get(0).pdf_to_int() + 1
    return FileLink(link.pdf_to_num(), PageRef(PureWindowsPath(path).name.casefold(), page))


def link_pages(joined: pymupdf.Document, pages: Sequence[MarkedPage], between: Sequence[FileLink]) -> None:
    """Turns links between the set's files into links within this one, and makes each callout a link."""
    pdf = mupdf.pdf_specifics(joined.this)
    copies = {
        PageRef(page.origin.file, page.origin.page): pdf.pdf_lookup_page_obj(index)
        for index, page in enumerate(pages)
        if page.stand_in is None
    }
    by_name = {PageRef(ref.file.casefold(), ref.page): copy for ref, copy in copies.items()}
    for link in between:
        if link.target in by_name:
            _lead_inside(pdf, pdf.pdf_new_indirect(link.xref, 0), by_name[link.target])
    for page in pages:
        if page.links and page.stand_in is None:
            _link_callouts(joined, page, copies)


def _spell_out(pdf: mupdf.PdfDocument, owner: mupdf.PdfObj, key: str) -> None:
    place = owner.pdf_dict_gets(key)
    if place.pdf_is_name() or place.pdf_is_string():
        place = pdf.pdf_lookup_dest(place)
        place = place.pdf_dict_gets("D") if place.pdf_is_dict() else place
        if not place.pdf_is_array():
            owner.pdf_dict_dels(key)
            return
        owner.pdf_dict_puts(key, place)
    # Some writers give a page's number, which would be another page's in the joined file.
    first = place.pdf_array_get(0)
    if first.pdf_is_int() and 0 <= first.pdf_to_int() < pdf.pdf_count_pages():
        place.pdf_array_put(0, pdf.pdf_lookup_page_obj(first.pdf_to_int()))


def _lead_inside(pdf: mupdf.PdfDocument, link: mupdf.PdfObj, page: mupdf.PdfObj) -> None:
    place = pdf.pdf_new_array(6)
    for term in (page, *(members(link.pdf_dict_getp("A/D"))[1:] or [mupdf.pdf_new_name("Fit")])):
        place.pdf_array_push(term)
    link.pdf_dict_dels("A")
    link.pdf_dict_puts("Dest", place)


def _link_callouts(joined: pymupdf.Document, page: MarkedPage, copies: dict[PageRef, mupdf.PdfObj]) -> None:
    """The designer's own link stays the only one on its callout."""
    pdf, copy = mupdf.pdf_specifics(joined.this), copies[PageRef(page.origin.file, page.origin.page)]
    if not copy.pdf_dict_gets("Annots").pdf_is_array():
        copy.pdf_dict_puts("Annots", pdf.pdf_new_array(len(page.links)))
    listed, to_file = copy.pdf_dict_gets("Annots"), _to_file(copy)
    taken = [_box(own.pdf_dict_gets("Rect").pdf_to_rect()) for own in members(listed) if _leads_inside(own)]
    # The ids of one elevation mark can lie within each other's boxes, and the smaller must be on top.
    for number, link in enumerate(sorted(dict.fromkeys(page.links), key=lambda link: link.box.area), 1):
        box, target = _turned(link.box.grown(REACH), to_file), copies.get(link.target)
        if target is None or any(own.contains(Box(box.cx, box.cy, box.cx, box.cy)) for own in taken):
            continue
        view = (
            f"/FitR {_edges(_turned(link.view.grown(VIEW_MARGIN), _to_file(target)))}"
            if link.view
            else "/Fit"
        )
        xref = pdf.pdf_create_object()
        joined.update_object(
            xref,
            f"<</Type/Annot/Subtype/Link/Rect[{_edges(box)}]/Border[0 0 0]/P {copy.pdf_to_num()} 0 R"
            f"/Dest[{target.pdf_to_num()} 0 R{view}]>>",
        )
        made, name = pdf.pdf_new_indirect(xref, 0), MarkName(page.origin.job, "", f"link.{number}")
        made.pdf_dict_puts("NM", mupdf.pdf_new_text_string(str(name)))
        made.pdf_dict_puts("Contents", mupdf.pdf_new_text_string(link.label))
        # Under every other annotation, so that those can still be picked.
        listed.pdf_array_insert(made, 0)


def _leads_inside(annotation: mupdf.PdfObj) -> bool:
    return annotation.pdf_dict_gets("Subtype").pdf_to_name() == "Link" and any(
        annotation.pdf_dict_getp(path).pdf_array_get(0).pdf_is_dict() for path in ("Dest", "A/D")
    )


def _to_file(page: mupdf.PdfObj) -> mupdf.FzMatrix:
    """From the page as it is shown to the file's coordinates, without loading the page."""
    shown = mupdf.FzMatrix()
    page.pdf_page_obj_transform(mupdf.FzRect(), shown)
    return mupdf.fz_invert_matrix(shown)


def _turned(box: Box, matrix: mupdf.FzMatrix) -> Box:
    return _box(mupdf.fz_transform_rect(mupdf.FzRect(*box), matrix))


def _box(rect: mupdf.FzRect) -> Box:
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


def _edges(box: Box) -> str:
    return " ".join(f"{edge:.1f}" for edge in box)
