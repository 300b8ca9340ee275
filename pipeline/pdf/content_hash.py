"""A hash of what a page draws, without drawing it. Runs in a helper.

Objects count by their value, so renumbering, recompressing and reordering a file change nothing.
Whatever else differs counts as a change, which costs only a second reading.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.documents import members
from pipeline.pdf.streams import loaded

#: Larger images are hashed as they are stored. Re-saving leaves them alone, and decoding them costs
#: as much as reading the page.
DECODED_PIXELS = 256 * 256
#: Members from which an array is worth reading as it is printed.
LONG_ARRAY = 8
_WHOLE_NUMBERS = re.compile(rb"(?:[\[\]\s]|(?:-?[1-9]\d{0,5}|0)(?!\d))++")
_PACKING = ("Length", "Filter", "DecodeParms", "DL")
#: What an annotation has that leads elsewhere, or only says when and by what it was made.
_NOT_DRAWN = ("P", "Parent", "Popup", "IRT", "Dest", "A", "AA", "NM", "M", "CreationDate", "StructParent")
#: What a form field may take from its parents.
_OF_FIELD = ("FT", "V", "DA", "Ff", "Q")


def content_hashes(path: Path, pages: Sequence[int]) -> list[str | None]:
    """One for each page, counted from 1. None where the page is too damaged to tell."""
    status = path.stat()
    hasher = _hasher(str(path), (status.st_ino, status.st_size, status.st_mtime_ns))
    return [hasher.page(page) for page in pages]


@lru_cache(maxsize=2)
def _hasher(path: str, version: tuple[int, ...]) -> _Hasher:
    """A document of its own, since loading a page can add to its objects. `version` is only a cache key."""
    return _Hasher(pymupdf.open(path, filetype="pdf"))


class _Hasher:
    def __init__(self, document: pymupdf.Document) -> None:
        self._document = document
        self._pdf = mupdf.pdf_specifics(document.this)
        self._hidden_layers = _hidden_layers(self._pdf)
        #: By object number, for the whole file: fonts and title blocks are shared.
        self._known: dict[int, bytes] = {}
        self._streams: dict[int, bytes] = {}
        self._headings: dict[bytes, tuple[bool, bytes]] = {}
        #: For one page: objects in hand, and those that lead back to one, whose hash depends on the way in.
        self._looped: dict[int, bytes] = {}
        self._loops_met = 0

    def page(self, number: int) -> str | None:
        self._looped = {}
        try:
            return _joined(*self._page_parts(mupdf.pdf_lookup_page_obj(self._pdf, number - 1))).hex()[:32]
        except (mupdf.FzErrorBase, RecursionError):
            return None

    def _page_parts(self, page: mupdf.PdfObj) -> Iterator[bytes]:
        media, crop, turn, resources = (
            _inherited(page, key) for key in ("MediaBox", "CropBox", "Rotate", "Resources")
        )
        yield self._value(media)
        yield self._value(crop if crop.pdf_is_array() else media)
        yield b"%d" % (turn.pdf_to_int() % 360)
        yield self._dictionary(resources, without=("ProcSet",))
        yield from (self._value(page.pdf_dict_gets(key)) for key in ("UserUnit", "Group"))
        contents = page.pdf_dict_gets("Contents")
        streams = members(contents) if contents.pdf_is_array() else [contents]
        yield _joined(*(self._stream(stream) for stream in streams if stream.pdf_is_stream()))
        for annotation in members(page.pdf_dict_gets("Annots")):
            if annotation.pdf_dict_gets("Subtype").pdf_to_name() != "Link":
                yield self._dictionary(annotation, without=_NOT_DRAWN)
                yield from (self._value(_inherited(annotation, key)) for key in _OF_FIELD)
        yield from self._actual_texts(page)

    def _actual_texts(self, page: mupdf.PdfObj) -> Iterator[bytes]:
        """The words that the file's structure tree gives for parts of the page. They are read instead."""
        key = page.pdf_dict_gets("StructParents")
        if not key.pdf_is_int():
            return
        tree = self._pdf.pdf_trailer().pdf_dict_getp("Root/StructTreeRoot/ParentTree")
        for place, element in enumerate(members(mupdf.pdf_lookup_number(tree, key.pdf_to_int()))):
            if (words := element.pdf_dict_gets("ActualText")).pdf_is_string():
                yield b"actual %d %s" % (place, _printed(words))

    def _value(self, value: mupdf.PdfObj) -> bytes:
        if not value.pdf_is_indirect():
            return self._plain(value)
        number = value.pdf_to_num()
        if number in self._looped:
            self._loops_met += 1
            return self._looped[number]
        if number in self._known:
            return self._known[number]
        self._looped[number], loops_before = b"loop %d" % len(self._looped), self._loops_met
        self._looped[number] = found = self._plain(value)
        if self._loops_met == loops_before:
            self._known[number] = self._looped.pop(number)
        return found

    def _plain(self, value: mupdf.PdfObj) -> bytes:
        if value.pdf_is_stream():
            large, heading = self._heading(value)
            return _joined(b"stream", heading, self._stream(value, as_stored=large))
        if value.pdf_is_number():
            return b"%d" % value.pdf_to_int64() if value.pdf_is_int() else b"%.9g" % value.pdf_to_real()
        if value.pdf_is_name():
            return b"/" + _encoded(value.pdf_to_name())
        if value.pdf_is_array():
            return _table(value) or _joined(b"array", *map(self._value, members(value)))
        if value.pdf_is_dict():
            return self._dictionary(value)
        if value.pdf_is_string():
            return b"(" + _printed(value)
        return b"%r" % (bool(value.pdf_to_bool()) if value.pdf_is_bool() else None)

    def _dictionary(self, value: mupdf.PdfObj, without: Collection[str] = ()) -> bytes:
        if value.pdf_dict_gets("Type").pdf_to_name() == "Page":
            return b"page"
        # Whether a layer shows is stated in the file's catalog.
        parts = [b"hidden"] if value.pdf_to_num() in self._hidden_layers else []
        places = {value.pdf_dict_get_key(n).pdf_to_name(): n for n in range(value.pdf_dict_len())}
        for key in sorted(places.keys() - without):
            parts += (_encoded(key), self._value(value.pdf_dict_get_val(places[key])))
        return _joined(b"dictionary", *parts)

    def _heading(self, stream: mupdf.PdfObj) -> tuple[bool, bytes]:
        """Whether it is a large image, and its dictionary. A picture's hundreds of tiles share a few."""
        heading = stream.pdf_copy_dict()
        heading.pdf_dict_dels("Length")
        printed, loops_before = _printed(heading), self._loops_met
        if known := self._headings.get(printed):
            return known
        large = _is_large_image(stream)
        found = large, self._dictionary(heading, without=() if large else _PACKING)
        if self._loops_met == loops_before:
            self._headings[printed] = found
        return found

    def _stream(self, stream: mupdf.PdfObj, *, as_stored: bool = False) -> bytes:
        number = stream.pdf_to_num()
        if number not in self._streams:
            data = stream.pdf_load_raw_stream().fz_buffer_extract() if as_stored else loaded(stream)
            self._streams[number] = sha256(data).digest()
        return self._streams[number]


def _hidden_layers(pdf: mupdf.PdfDocument) -> set[int]:
    """By object number. `get_ocgs` reports a layer that names no creator as on, whatever its state."""
    layers = members(pdf.pdf_trailer().pdf_dict_getp("Root/OCProperties/OCGs"))
    resources = mupdf.PdfResourceStack()
    hidden = (layer for layer in layers if mupdf.pdf_is_ocg_hidden(pdf, resources, "View", layer))
    # Zero is the number of every object that has none.
    return {layer.pdf_to_num() for layer in hidden} - {0}


def _table(array: mupdf.PdfObj) -> bytes | None:
    """The hash of an array that has only whole numbers and arrays of them, as a font's widths do.

    It is what taking them one by one gives, which costs ten calls of MuPDF for each.
    """
    if array.pdf_array_len() < LONG_ARRAY or not _WHOLE_NUMBERS.fullmatch(printed := _printed(array)):
        return None
    opened: list[list[bytes]] = [[]]
    for token in printed.replace(b"[", b" [ ").replace(b"]", b" ] ").split():
        if token == b"[":
            opened.append([b"array"])
        else:
            part = _joined(*opened.pop()) if token == b"]" else token
            opened[-1].append(part)
    return opened[0][0]


def _is_large_image(stream: mupdf.PdfObj) -> bool:
    width, height = (int(stream.pdf_dict_gets(side).pdf_to_int()) for side in ("Width", "Height"))
    return width * height > DECODED_PIXELS


def _inherited(holder: mupdf.PdfObj, key: str) -> mupdf.PdfObj:
    return mupdf.pdf_dict_get_inheritable(holder, mupdf.pdf_new_name(key))


def _encoded(name: str) -> bytes:
    return name.encode(errors="surrogateescape")


def _printed(value: mupdf.PdfObj) -> bytes:
    """As a PDF writes it, since a string can be a table of bytes and no text."""
    buffer = mupdf.fz_new_buffer(64)
    output = mupdf.FzOutput(buffer)
    mupdf.pdf_print_obj(output, mupdf.pdf_resolve_indirect_chain(value), 1, 1)
    output.fz_close_output()
    return bytes(buffer.fz_buffer_extract())


def _joined(*parts: bytes) -> bytes:
    return sha256(b"".join([b"%d:%s" % (len(part), part) for part in parts])).digest()
