"""Sets HTML as a PDF of letter-size pages. MuPDF brings fonts for most scripts, and fetches nothing."""

from __future__ import annotations

import re
from html import escape
from io import BytesIO

import pymupdf

PAPER = pymupdf.paper_rect("letter")
BODY = pymupdf.Rect(50, 46, PAPER.width - 50, PAPER.height - 56)
FOOT = pymupdf.Rect(BODY.x0, BODY.y1 + 14, BODY.x1 - 70, BODY.y1 + 38)
FOLIO = pymupdf.Rect(FOOT.x1, FOOT.y0, BODY.x1, FOOT.y1)
FOOT_STYLE = "p { font-family: sans-serif; font-size: 7.5pt; color: #56606c; margin: 0; }"
_LIGATURE = re.compile(r"(<[^>]*>)|f(?=[fijlt])")


def typeset(html: str, css: str, pictures: dict[str, bytes], title: str, author: str, foot: str) -> bytes:
    """`pictures` are named as the HTML names them. `foot` is plain text, for the foot of each page."""
    archive = pymupdf.Archive()
    for name, picture in pictures.items():
        archive.add((picture, name))
    story, written = pymupdf.Story(literal(html), css, archive=archive), BytesIO()
    writer = pymupdf.DocumentWriter(written)
    story.write(writer, lambda number, filled: (PAPER, BODY, None))
    writer.close()
    with pymupdf.open(stream=written) as document:
        for number, page in enumerate(document.pages(), 1):
            page.insert_htmlbox(FOOT, literal(f"<p>{escape(foot)}</p>"), css=FOOT_STYLE)
            folio = f'<p style="text-align: right">Page {number} of {len(document)}</p>'
            page.insert_htmlbox(FOLIO, folio, css=FOOT_STYLE)
        document.set_metadata({"title": title, "author": author})
        document.subset_fonts()
        return bytes(document.tobytes(garbage=4, deflate=True))


def literal(html: str) -> str:
    """So that what is copied from the PDF, or searched for in it, is what was written.

    MuPDF decodes entities twice, so a note that reads "&lt;" would print as "<". And it sets "fi" as one
    character, unless the two letters are in different elements.
    """
    html = _LIGATURE.sub(lambda found: found[1] or "f<span></span>", html)
    return html.replace("&amp;", "&amp;<span></span>")
