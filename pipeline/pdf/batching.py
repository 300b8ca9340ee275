"""Makes one path of lines that a pen draws one after another, for as long as a page's paths are taken.

Most exporters stroke each line by itself, and PyMuPDF takes four times as long to describe a path as
to describe a line of one. Nothing is interpreted here: an `S` between two plain strokes is blanked.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np
import pymupdf
from pymupdf import mupdf

from pipeline.pdf.documents import members
from pipeline.pdf.streams import loaded

#: The most strokes in one path, whose description is held whole.
BATCH = 256
#: Fewer strokes than this in a stream do not pay for its copy.
WORTHWHILE = 100
#: Bytes of a stream that are searched at a time.
CHUNK = 1 << 17
#: Of a page's forms, at any depth, this many are looked into.
MOST_FORMS = 64

_FORM = re.compile(rb"/([\w.+-]+)\s+Do")
#: Some exporters set the pen anew for every stroke. This is quick to miss.
_RUN = re.compile(rb"S(?:\s[-.\d\s]{3,40}+m[-.\d\slc]{5,400}+S){3}")


@contextmanager
def batched_strokes(page: pymupdf.Page) -> Iterator[int]:
    """Gives the number of paths saved. Do not draw the page meanwhile: overlapping lines would be paler."""
    holder = mupdf.pdf_page_from_fz_page(page.this).obj()
    resources = mupdf.pdf_dict_get_inheritable(holder, mupdf.pdf_new_name("Resources"))
    places, seen, saved = [(holder, "Contents", resources)], set[int](), 0
    with ExitStack() as swaps:
        while places:
            holder, key, resources = places.pop()
            content = _content(holder.pdf_dict_gets(key))
            for name in dict.fromkeys(_FORM.findall(content)):
                forms = resources.pdf_dict_gets("XObject")
                form = forms.pdf_dict_gets(name.decode())
                is_form = form.pdf_dict_gets("Subtype").pdf_to_name() == "Form"
                if is_form and form.pdf_to_num() not in seen and len(seen) < MOST_FORMS:
                    seen.add(form.pdf_to_num())
                    own = form.pdf_dict_gets("Resources")
                    places.append((forms, name.decode(), own if own.pdf_is_dict() else resources))
            codes = np.frombuffer(content, np.uint8)
            chunks = (at for at in range(0, len(codes), CHUNK) if _RUN.search(content, at, at + CHUNK))
            blanked = sum(_blank(codes[at : at + CHUNK]) for at in chunks)
            if blanked >= WORTHWHILE:
                saved += blanked
                swaps.enter_context(_swapped(holder, key, content))
        yield saved


def _content(value: mupdf.PdfObj) -> bytearray:
    """Empty where a stream is broken, since MuPDF makes more of such a stream as it draws it."""
    streams = members(value) if value.pdf_is_array() else [value]
    try:
        parts = [loaded(stream) for stream in streams if stream.pdf_is_stream()]
    except mupdf.FzErrorBase:
        return bytearray()
    return parts[0] if len(parts) == 1 else bytearray(b" ").join(parts)


def _blank(codes: np.ndarray) -> int:
    """A plain stroke follows another stroke, and has only a move, lines and curves, with their numbers."""
    space = (codes == ord(" ")) | (codes == ord("\n")) | (codes == ord("\r"))
    numeric = (codes >= ord("-")) & (codes <= ord("9")) & (codes != ord("/"))
    places = np.flatnonzero(~(space | numeric)[1:-1]) + 1
    letters = codes.take(places) * (space[:-2] & space[2:]).take(places - 1)
    strokes = np.flatnonzero(letters == ord("S"))
    drawing = np.cumsum((letters == ord("l")) | (letters == ord("c")))
    before, ends = strokes[:-1], strokes[1:]
    plain = (letters[before + 1] == ord("m")) & (drawing[ends] - drawing[before] == ends - before - 2)
    # A stray number before a blanked operator would become an operand of the next.
    plain &= (ends - before > 2) & (places[ends] - places[ends - 1] <= 3)
    between = plain[:-1] & plain[1:]
    between[BATCH - 1 :: BATCH] = False
    codes[places[ends[:-1][between]]] = ord(" ")
    return int(between.sum())


@contextmanager
def _swapped(holder: mupdf.PdfObj, key: str, content: bytearray) -> Iterator[None]:
    document, original = holder.pdf_get_bound_document(), holder.pdf_dict_gets(key)
    heading = original.pdf_copy_dict() if original.pdf_is_dict() else document.pdf_new_dict(1)
    copy = document.pdf_add_stream(mupdf.fz_new_buffer_from_copied_data(content), heading, 0)
    try:
        holder.pdf_dict_puts(key, copy)
        yield
    finally:
        holder.pdf_dict_puts(key, original)
        document.pdf_delete_object(copy.pdf_to_num())
