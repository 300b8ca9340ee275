"""Tells whether a page's own bytes are broken. MuPDF draws what it can of such a page, and only warns.

It warns once for a font or a picture that many pages share, and not at all of zeros in a plain stream.
So the streams that a page uses are looked at too. Runs in a helper.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

import pymupdf
from pymupdf import mupdf

from pipeline.pdf.documents import members
from pipeline.pdf.streams import inflated, loaded

#: The warnings that say that something was lost. Sound files give others, as of badly nested layers.
_LOSS = re.compile(
    r"zlib error|read error|unknown keyword|syntax error in|too many syntax errors|cannot find XObject"
    r"|not a stream|premature end (?!of data in flate)|corrupt|(?:jpeg|jbig2dec) error|truncated"
    r"|error when loading embedded font",
    re.IGNORECASE,
)
_NAME = re.compile(rb"/([^\s/\[\]<>()%]+)")
_ESCAPE = re.compile(rb"#([0-9a-fA-F]{2})")
#: A PDF reads a zero as a space, so no parser minds a block of them where operators stood.
_ZEROS = bytes(16)
_INLINE_PICTURE = re.compile(rb"\sID\s.*?(?:EI(?:\s|$)|\Z)", re.DOTALL)
#: Content cannot end on an operand, or in the middle of a path or of a text.
_CUT_SHORT = re.compile(rb"(?:^|[\s)\]>])(?:[-+.\d]+|/\S*|[(<\[]\S*|[mlcvy]|re|BT|T[fmdD]?)$")
#: Bytes. Markup editors blank a small form of lines, such as a frame, by writing zeros over it.
SMALL_FORM = 1000
#: Of a page's pictures, this many pixels are unpacked. Larger ones take as long as reading the page, and
#: are unread parts until OCR draws them, which gives the warnings.
MOST_PIXELS = 2_000_000


def forget_warnings() -> None:
    pymupdf.TOOLS.mupdf_warnings()


def is_damaged(page: pymupdf.Page) -> bool:
    """Ask once the page has been read, having called `forget_warnings` before that."""
    if _LOSS.search(pymupdf.TOOLS.mupdf_warnings()):
        return True
    holder = mupdf.pdf_page_from_fz_page(page.this).obj()
    contents = holder.pdf_dict_gets("Contents")
    streams = members(contents) if contents.pdf_is_array() else [contents] if contents.m_internal else []
    resources = mupdf.pdf_dict_get_inheritable(holder, mupdf.pdf_new_name("Resources"))
    stamps = (
        annotation.pdf_dict_getp("AP/N")
        for annotation in members(holder.pdf_dict_gets("Annots"))
        if annotation.pdf_dict_gets("Subtype").pdf_to_name() == "Stamp"
    )
    walk = _Walk()
    return walk.broken_content(streams, resources, of_page=True) or any(
        walk.broken_content([stamp], stamp.pdf_dict_gets("Resources"))
        for stamp in stamps
        if stamp.pdf_is_stream()
    )


class _Walk:
    """Through what one page draws."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._pixels = 0

    def broken_content(
        self, streams: list[mupdf.PdfObj], resources: mupdf.PdfObj, of_page: bool = False
    ) -> bool:
        # A null that is written as such is an empty place. One that is referred to was lost.
        parts = [_unpacked(stream) for stream in streams if stream.pdf_is_indirect()]
        data = b"\n".join(filter(None, parts))
        if None in parts or ((of_page or b"BT" in data or len(data) > SMALL_FORM) and _has_hole(data)):
            return True
        return any(self._broken(used, resources) for used in _used(data, resources))

    def _broken(self, used: mupdf.PdfObj, resources: mupdf.PdfObj) -> bool:
        if not used.pdf_is_indirect() or used.pdf_to_num() in self._seen:
            return False
        self._seen.add(used.pdf_to_num())
        kind = used.pdf_dict_gets("Subtype").pdf_to_name()
        if kind == "Form":
            own = used.pdf_dict_gets("Resources")
            return self.broken_content([used], own if own.pdf_is_dict() else resources)
        if kind == "Image":
            width, height = (used.pdf_dict_gets(side).pdf_to_int() for side in ("Width", "Height"))
            self._pixels += width * height
            # A right checksum proves a picture whole, in a thirtieth of the time that unpacking takes.
            return self._pixels <= MOST_PIXELS and inflated(used) is None and _unpacked(used) is None
        font = next(iter(members(used.pdf_dict_gets("DescendantFonts"))), used)
        files = (font.pdf_dict_getp(f"FontDescriptor/FontFile{form}") for form in ("", "2", "3"))
        streams = (stream for stream in (used.pdf_dict_gets("ToUnicode"), *files) if stream.pdf_is_stream())
        return not used.pdf_is_dict() or any(_unpacked(stream) is None for stream in streams)


def _has_hole(content: bytes) -> bool:
    if _ZEROS in content:
        operators = _INLINE_PICTURE.sub(b"", content)
        words = operators.rstrip(b"\0").split()
        # A few zeros at the end are padding, unless they stand where the closing operators did.
        if _ZEROS * 4 in operators or words.count(b"q") > words.count(b"Q") or _ZEROS in b" ".join(words):
            return _ZEROS in operators
    last_line = content[-200:].strip(b"\0 \t\r\n").replace(b"\r", b"\n").rpartition(b"\n")[2]
    return b"%" not in last_line and bool(_CUT_SHORT.search(last_line))


def _used(data: bytes, resources: mupdf.PdfObj) -> Iterator[mupdf.PdfObj]:
    """Only what the content names, since all of a file's pages may share one list of resources."""
    names = {_ESCAPE.sub(lambda code: bytes([int(code[1], 16)]), name) for name in set(_NAME.findall(data))}
    for kind in ("XObject", "Font"):
        listed = resources.pdf_dict_gets(kind)
        for place in range(listed.pdf_dict_len()):
            if listed.pdf_dict_get_key(place).pdf_to_name().encode(errors="surrogateescape") in names:
                yield listed.pdf_dict_get_val(place)


def _unpacked(stream: mupdf.PdfObj) -> bytes | None:
    """None where it is missing, or does not unpack whole."""
    if not stream.pdf_is_stream():
        return None
    try:
        data = bytes(loaded(stream))
    except mupdf.FzErrorBase:
        return None
    warnings = pymupdf.TOOLS.mupdf_warnings()
    return None if _LOSS.search(warnings) or ("premature end" in warnings and _is_cut(stream)) else data


def _is_cut(stream: mupdf.PdfObj) -> bool:
    """Some writers leave out only the checksum, or pack nothing at all."""
    if _filter(stream) != "FlateDecode":
        return True
    packed = bytes(stream.pdf_load_raw_stream().fz_buffer_extract())
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS)
    unpacker.decompress(packed[2:])
    # A writer that flushes and never finishes ends on an empty block.
    return bool(packed.strip()) and not unpacker.eof and not packed.endswith(b"\0\0\xff\xff")


def _filter(stream: mupdf.PdfObj) -> str:
    filters = stream.pdf_dict_gets("Filter")
    return " ".join(name.pdf_to_name() for name in members(filters) or [filters])
