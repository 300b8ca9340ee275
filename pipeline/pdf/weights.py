"""How much work a page promises, told without reading it. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from pymupdf import mupdf

from pipeline.pdf.documents import members, open_page

#: Of one page's streams. A page can name any number, and forms can name each other.
MOST_STREAMS = 500


def page_weights(path: Path, pages: Sequence[int]) -> list[int]:
    """The stored bytes of each one's content, forms and pictures."""
    pdf = mupdf.pdf_specifics(open_page(path, pages[0]).parent.this)
    return [_weight(pdf.pdf_lookup_page_obj(page - 1)) for page in pages]


def _weight(page: mupdf.PdfObj) -> int:
    content = page.pdf_dict_gets("Contents")
    waiting = [*(members(content) or [content]), *_drawn(page.pdf_dict_gets_inheritable("Resources"))]
    lengths: dict[int, int] = {}
    while waiting and len(lengths) < MOST_STREAMS:
        stream = waiting.pop()
        if (number := stream.pdf_to_num()) not in lengths:
            lengths[number] = stream.pdf_dict_gets("Length").pdf_to_int()
            waiting += _drawn(stream.pdf_dict_gets("Resources"))[: max(MOST_STREAMS - len(waiting), 0)]
    return sum(lengths.values())


def _drawn(resources: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    named = resources.pdf_dict_gets("XObject")
    return [named.pdf_dict_get_val(at) for at in range(min(named.pdf_dict_len(), MOST_STREAMS))]
