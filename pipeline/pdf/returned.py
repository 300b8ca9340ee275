"""Reads the annotations of a marked-up set that has come back. Runs in a helper, and loads no page."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.pdf.annotations import Annotation, DrawnPage, ReturnedFile, ReturnedPage
from pipeline.pdf.comments import STROKED_TEXT_AUTHOR
from pipeline.pdf.documents import members
from pipeline.pdf.mark_names import PREFIX, MarkName, mark_name
from pipeline.pdf.marks import AUTHOR
from pipeline.pdf.origins import job_of, origin_of

#: What a person comments with. Links, pop-ups and form fields are not among them.
MARKUP = (
    *("Text", "FreeText", "Line", "Square", "Circle", "Polygon", "PolyLine", "Ink", "Stamp", "Caret"),
    *("Highlight", "Underline", "Squiggly", "StrikeOut", "FileAttachment"),
)
#: Characters kept of an annotation's text, and of its other strings.
TEXT_LENGTH, NAME_LENGTH = 10_000, 200
_SUBJECT = re.compile(r"([A-Z]+-\d+): ")
_UNSTORABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def read_returned(path: Path, most_pages: int, most_annotations: int) -> ReturnedFile | int | None:
    """None if it needs a password, and only its number of pages if they are too many."""
    with pymupdf.open(path, filetype="pdf") as document:
        if document.needs_pass:
            return None
        if document.page_count > most_pages:
            return int(document.page_count)
        pdf, jobs, pages, room = mupdf.pdf_specifics(document.this), {job_of(document)}, [], most_annotations
        for index in range(document.page_count):
            origin, found = origin_of(document, index), []
            for annotation in _annotations(pdf.pdf_lookup_page_obj(index)):
                found.append(annotation)
                if len(found) > room:
                    break
            jobs |= {origin.job if origin else None, *(one.ours.job for one in found if one.ours)}
            pages += [ReturnedPage(index + 1, origin, found)] if found else []
            if (room := room - len(found)) < 0:
                break
        # An editor saves at the file's end. Mended, a file that was cut short could show a replaced state.
        if document.is_repaired or not document.page_count:
            raise ValueError("the file is damaged")
        return ReturnedFile({job for job in jobs if job}, pages)


def read_drawn(path: Path, pages: Sequence[int]) -> dict[int, DrawnPage]:
    """Those pages of a submitted file, counted from 1."""
    drawn = {}
    with pymupdf.open(path, filetype="pdf") as document:
        for number in pages:
            page, turn = mupdf.pdf_specifics(document.this).pdf_lookup_page_obj(number - 1), mupdf.FzMatrix()
            page.pdf_page_obj_transform(mupdf.FzRect(), turn)
            terms = turn.a, turn.b, turn.c, turn.d, turn.e, turn.f
            drawn[number] = DrawnPage(terms, list(_annotations(page)))
    return drawn


def _annotations(page: mupdf.PdfObj) -> Iterator[Annotation]:
    for order, entry in enumerate(members(page.pdf_dict_gets("Annots"))):
        subtype, author = _word(entry, "Subtype"), _word(entry, "T")
        if subtype not in MARKUP or author == STROKED_TEXT_AUTHOR:
            continue
        get, intent = entry.pdf_dict_gets, _word(entry, "IT")
        rect, line = get("Rect").pdf_to_rect(), [each.pdf_to_real() for each in members(get("CL"))]
        ours, model = _ours(entry, author), _word(entry, "StateModel")
        unseen = pymupdf.PDF_ANNOT_IS_HIDDEN | pymupdf.PDF_ANNOT_IS_NO_VIEW
        yield Annotation(
            number=entry.pdf_to_num() or -1 - order,
            order=order,
            subtype=subtype,
            rect=Box(rect.x0, rect.y0, rect.x1, rect.y1),
            name=_word(entry, "NM"),
            author=author,
            text="" if ours else _text(entry),
            ours=ours,
            original=bool(get(f"{PREFIX}Original").pdf_to_bool()),
            parent=get("IRT").pdf_to_num() or None,
            grouped=_word(entry, "RT") == "Group",
            state=_word(entry, "State") or ("None" if model else ""),
            model=model,
            created=_date(entry, "CreationDate"),
            modified=_date(entry, "M"),
            # Some libraries give a plain text box a line too, which nobody sees.
            tip=(line[0], line[1]) if len(line) >= 4 and intent == "FreeTextCallout" else None,
            cloudy=intent == "PolygonCloud" or _word(get("BE"), "S") == "C",
            measures=intent.endswith(("Dimension", "Count")) or bool(get("Measure").pdf_is_dict()),
            hidden=bool(get("F").pdf_to_int() & unseen),
        )


def _ours(entry: mupdf.PdfObj, author: str) -> MarkName | None:
    if named := mark_name(_word(entry, "NM", TEXT_LENGTH)):
        return named
    if author != AUTHOR or entry.pdf_dict_gets("IRT").pdf_to_num():
        return None
    # A mark of ours that an editor renamed, or that the reviewer copied. Its page says whose it is.
    subject = _SUBJECT.match(_word(entry, "Subj"))
    return MarkName("", subject[1] if subject else "", "")


def _word(entry: mupdf.PdfObj, key: str, length: int = NAME_LENGTH) -> str:
    """A name or a string. Editors write a state as either."""
    value = entry.pdf_dict_gets(key)
    said = value.pdf_to_name() if value.pdf_is_name() else value.pdf_to_text_string()
    return _UNSTORABLE.sub("", re.sub(r"\r\n?", "\n", said[:length])).strip()


def _text(entry: mupdf.PdfObj) -> str:
    if plain := _word(entry, "Contents", TEXT_LENGTH):
        return plain
    rich = re.sub(r"</p>|<br ?/?>", "\n", _word(entry, "RC", TEXT_LENGTH))
    return _UNSTORABLE.sub("", html.unescape(re.sub(r"<[^<>]*>", "", rich))).strip()


def _date(entry: mupdf.PdfObj, key: str) -> int | None:
    value = entry.pdf_dict_gets(key)
    seconds = value.pdf_to_date() if value.pdf_is_string() else -1
    return int(seconds) if seconds > 0 else None
