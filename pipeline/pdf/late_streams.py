"""Lets a PDF be put together from more than fits in memory. Runs inside a helper process.

MuPDF holds every stream that it copies until the file is saved. So past a limit, streams are copied empty,
and their data follows in incremental saves.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from secrets import token_hex

import pymupdf
from pymupdf import mupdf

#: Bytes of streams that are in memory at once.
HELD_BYTES = 128 * 2**20
#: Bytes. A shorter stream takes less memory than the note that it is to come.
SHORT_STREAM = 512

#: Gives a stream's data, as it is to be stored, from its source.
Load = Callable[[pymupdf.Document], bytes]


class LateStreams:
    def __init__(self, held: int = HELD_BYTES) -> None:
        # So that the streams take the memory that earlier pages' pictures had.
        pymupdf.TOOLS.store_shrink(100)
        self._held = self._room = held
        #: The key under which an empty stream has its place in `_loads`. No source can have it already.
        self._key = mupdf.pdf_new_name(f"Late{token_hex(8)}")
        self._loads: list[tuple[Path, Load]] = []

    def has_room(self, size: int) -> bool:
        """Takes that many bytes, if they are left."""
        fits = size <= self._room
        self._room -= size * fits
        return fits

    def empty(self, document: pymupdf.Document, source: Path) -> None:
        """Empties the long streams of a file that is to be copied from. Only in memory."""
        pdf = mupdf.pdf_specifics(document.this)
        for number in range(1, pdf.pdf_xref_len()):
            # An object that cannot be read is left for the copying to deal with.
            with suppress(mupdf.FzErrorBase):
                if pdf.pdf_obj_num_is_stream(number) and _is_long(stream := pdf.pdf_new_indirect(number, 0)):
                    self.put_off(stream, source, partial(_as_stored, number))

    def put_off(self, stream: mupdf.PdfObj, source: Path, load: Load) -> None:
        """The stream, or any copy of it, gets its data when it is saved."""
        stream.pdf_get_bound_document().pdf_update_stream(stream, mupdf.fz_new_buffer(1), 1)
        stream.pdf_dict_put(self._key, mupdf.pdf_new_int(len(self._loads)))
        self._loads.append((source, load))

    def save(self, document: pymupdf.Document, out: Path, *, incremental: bool = False) -> None:
        """Closes the document. Streams are written as they came, since recompressing takes minutes."""
        waiting = self._waiting(mupdf.pdf_specifics(document.this)) if self._loads else []
        document.save(str(out), incremental=incremental, encryption=pymupdf.PDF_ENCRYPT_KEEP)
        document.close()
        opened = lru_cache(maxsize=1)(partial(pymupdf.open, filetype="pdf"))
        while waiting:
            with pymupdf.open(out, filetype="pdf") as saved:
                pdf, room = mupdf.pdf_specifics(saved.this), self._held
                while waiting and room >= 0:
                    place, number = waiting.pop()
                    source, load = self._loads[place]
                    data = load(opened(source))
                    room -= len(data)
                    buffer = mupdf.fz_new_buffer_from_copied_data(data)
                    pdf.pdf_update_stream(pdf.pdf_new_indirect(number, 0), buffer, 1)
                saved.saveIncr()

    def _waiting(self, pdf: mupdf.PdfDocument) -> list[tuple[int, int]]:
        """Each empty stream's place in `_loads` and its number, with the first at the end."""
        found = []
        for number in range(1, pdf.pdf_xref_len()):
            stream = pdf.pdf_new_indirect(number, 0)
            if (place := stream.pdf_dict_get(self._key)).pdf_is_int():
                found.append((place.pdf_to_int(), number))
                stream.pdf_dict_del(self._key)
        return sorted(found, reverse=True)


def _is_long(stream: mupdf.PdfObj) -> bool:
    """Those that hold the file's own structure must stay readable."""
    if stream.pdf_dict_gets("Length").pdf_to_int() < SHORT_STREAM:
        return False
    return stream.pdf_dict_gets("Type").pdf_to_name() not in ("ObjStm", "XRef") and not (
        stream.pdf_dict_gets("First").pdf_is_int()
    )


def _as_stored(number: int, source: pymupdf.Document) -> bytes:
    return bytes(source.xref_stream_raw(number) or b"")
