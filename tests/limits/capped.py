"""The real command under caps, and inputs that are past the real limits yet cheap to make."""

import struct
import zipfile

from tests.e2e.app import PROGRAM, App
from tests.plain_files import zip_bytes

#: For each process: 512 MB of memory, 30 seconds of CPU, 256 open files, and 100 MB in any file it writes.
CAPS = "ulimit -d 524288; ulimit -t 30; ulimit -n 256; ulimit -f 204800"


def capped_app(folder):
    """What it leaves behind is in `folder / "tmp"`."""
    (folder / "tmp").mkdir()
    program = folder / "capped"
    program.write_text(f'#!/bin/sh\n{CAPS}\nexec "{PROGRAM}" "$@"\n')
    program.chmod(0o700)
    return App(folder, {"TMPDIR": str(folder / "tmp"), "OPENBLAS_NUM_THREADS": "1"}, program)


def pdf_of_pages(pages):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{' '.join(f'{3 + n} 0 R' for n in range(pages))}]>>",
        *["<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>"] * pages,
    ]
    body = "".join(f"{number} 0 obj{each}endobj\n" for number, each in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def zip_claiming(members, *, size, method=zipfile.ZIP_STORED):
    """Stores the members as they are, and says that each has that size and method."""
    data = bytearray(zip_bytes(members, zipfile.ZIP_STORED))
    at = len(data)
    for _ in members:
        at = data.rindex(b"PK\x01\x02", 0, at)
        struct.pack_into("<H", data, at + 10, method)
        struct.pack_into("<L", data, at + 24, size)
    return bytes(data)


def zip_of_entries(entries, *, admitted):
    """One entry, listed that many times."""
    data = zip_bytes({"a": b""})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    listing = data[start:end] * entries
    ending = struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, admitted, admitted, len(listing), start, 0)
    return data[:start] + listing + ending
