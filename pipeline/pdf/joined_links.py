"""The links of a joined PDF: those that its files had, and those that callouts get. For helpers only."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from pipeline.model.page import PageRef
from pipeline.pdf.documents import members
from pipeline.pdf.mark_names import MarkName
from pipeline.pdf.marks import MarkedPage
from pipeline.pdf.page_frame import PageFrame, annotations_of, box_of, frame_of, pdf_numbers, pdf_text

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
    frames = {ref: frame_of(copy) for ref, copy in copies.items()}
    for page in pages:
        if page.links and page.stand_in is None:
            _link_callouts(pdf, page, copies[PageRef(page.origin.file, page.origin.page)], frames)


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


def _link_callouts(
    pdf: mupdf.PdfDocument, page: MarkedPage, copy: mupdf.PdfObj, frames: dict[PageRef, PageFrame]
) -> None:
    """The designer's own link stays the only one on its callout, unless its file is not here."""
    listed, frame = annotations_of(copy), frames[PageRef(page.origin.file, page.origin.page)]
    taken = [
        box_of(own.pdf_dict_gets("Rect").pdf_to_rect()) for own in members(listed) if _leads_somewhere(own)
    ]
    written = []
    # The ids of one elevation mark can lie within each other's boxes, and the smaller must be on top.
    for number, link in enumerate(sorted(dict.fromkeys(page.links), key=lambda link: -link.box.area), 1):
        box, target = frame.stored.box(link.box.grown(REACH)), frames.get(link.target)
        if target is None or any(own.x0 <= box.cx <= own.x1 and own.y0 <= box.cy <= own.y1 for own in taken):
            continue
        around = link.view and target.stored.box(link.view.grown(VIEW_MARGIN))
        view = f"/FitR {pdf_numbers(around, 1)}" if around else "/Fit"
        name = MarkName(page.origin.job, "", f"link.{number}")
        written.append(
            f"<</Type/Annot/Subtype/Link/Rect[{pdf_numbers(box, 1)}]/Border[0 0 0]/P {frame.xref} 0 R"
            f"/Dest[{target.xref} 0 R{view}]/NM{pdf_text(str(name))}/Contents{pdf_text(link.label)}>>"
        )
    # A large set has tens of thousands, and parsing them is much quicker than building them key by key.
    for made in members(pymupdf.JM_pdf_obj_from_str(pdf, f"[{''.join(written)}]")):
        listed.pdf_array_push(pdf.pdf_add_object(made))


def _leads_somewhere(annotation: mupdf.PdfObj) -> bool:
    """To a page of this file, or to the web."""
    if annotation.pdf_dict_gets("Subtype").pdf_to_name() != "Link":
        return False
    places = (annotation.pdf_dict_getp(path).pdf_array_get(0) for path in ("Dest", "A/D"))
    return any(place.pdf_is_dict() for place in places) or bool(
        annotation.pdf_dict_getp("A/URI").pdf_is_string()
    )
