"""Writes and reads which job and which source page a marked-up set's pages are. For helpers only."""

from __future__ import annotations

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.mark_names import PREFIX, PageOrigin

#: Where ISO 32000 keeps an application's private data (14.5).
PIECE = f"PieceInfo/{PREFIX}"
#: Some programs extract a page without its private data, but none without its resources.
PROPERTY = f"Resources/Properties/{PREFIX}"


def sign_file(document: pymupdf.Document, job: str) -> None:
    pdf = mupdf.pdf_specifics(document.this)
    private = pdf.pdf_new_dict(1)
    private.pdf_dict_puts("Job", mupdf.pdf_new_text_string(job))
    _keep(pdf.pdf_trailer().pdf_dict_gets("Root"), private)


def sign_page(page: mupdf.PdfObj, origin: PageOrigin) -> None:
    pdf = page.pdf_get_bound_document()
    private = pdf.pdf_add_new_dict(3)
    private.pdf_dict_puts("Job", mupdf.pdf_new_text_string(origin.job))
    private.pdf_dict_puts("File", mupdf.pdf_new_text_string(origin.file))
    private.pdf_dict_puts("Page", mupdf.pdf_new_int(origin.page))
    page.pdf_dict_puts("LastModified", _keep(page, private))
    _unshared(_unshared(page, "Resources"), "Properties").pdf_dict_puts(PREFIX, private)


def job_of(document: pymupdf.Document) -> str | None:
    """None once pages have been extracted into another file. The pages still know."""
    root = mupdf.pdf_specifics(document.this).pdf_trailer().pdf_dict_gets("Root")
    return str(root.pdf_dict_getp(f"{PIECE}/Private/Job").pdf_to_text_string()) or None


def origin_of(document: pymupdf.Document, index: int) -> PageOrigin | None:
    """Of the page at that index, from 0. None for a page that no marked-up set had."""
    page = mupdf.pdf_specifics(document.this).pdf_lookup_page_obj(index)
    for path in (f"{PIECE}/Private", PROPERTY):
        job, file, number = map(page.pdf_dict_getp(path).pdf_dict_gets, ("Job", "File", "Page"))
        if job.pdf_is_string() and file.pdf_is_string() and number.pdf_is_int():
            return PageOrigin(job.pdf_to_text_string(), file.pdf_to_text_string(), number.pdf_to_int())
    return None


def _keep(owner: mupdf.PdfObj, private: mupdf.PdfObj) -> mupdf.PdfObj:
    """Returns the date of the entry."""
    now = mupdf.pdf_new_text_string(pymupdf.get_pdf_now())
    piece = _unshared(_unshared(owner, "PieceInfo"), PREFIX)
    piece.pdf_dict_puts("LastModified", now)
    piece.pdf_dict_puts("Private", private)
    return now


def _unshared(owner: mupdf.PdfObj, key: str) -> mupdf.PdfObj:
    """The dictionary under that key, as one that no other page has."""
    found = owner.pdf_dict_gets(key)
    own = found.pdf_copy_dict() if found.pdf_is_dict() else owner.pdf_get_bound_document().pdf_new_dict(1)
    owner.pdf_dict_puts(key, own)
    return own
