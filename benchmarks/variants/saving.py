"""Ways in which people save one and the same set. Each writes a file's copy into a folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

import pymupdf
from pymupdf import Document, Matrix, Page, Rect

Saver = Callable[[Path, Path], None]

#: Points between the two impressions of overprinted lettering.
OVERPRINT_OFFSET = 0.2
SCAN_DPI = 200
#: Each would be a finding if the drawings said it.
COMMENTS = ("SEE 9/A999", "TBD", "(7) 2x12 HEADER", "WH-9", "?", "CONCRETE SHALL BE 9,000 PSI")


def _each_page(change: Callable[[Page], None]) -> Saver:
    def save(source: Path, folder: Path) -> None:
        with pymupdf.open(source) as document:
            for page in document.pages():
                change(page)
            document.save(folder / source.name)

    return save


def _sideways(page: Page) -> None:
    """The content is stored turned, and the page's rotation turns it back."""
    rotation = page.rotation
    _transform(page, Matrix(90))
    page.set_rotation((rotation + 90) % 360)


def _centred(page: Page) -> None:
    box = page.mediabox
    _transform(page, Matrix(1, 0, 0, 1, -(box.x0 + box.x1) / 2, -(box.y0 + box.y1) / 2))


def _overprinted(page: Page) -> None:
    content = page.read_contents()
    _set_content(page, b"q\n%s\nQ q 1 0 0 1 %f 0 cm\n%s\nQ" % (content, OVERPRINT_OFFSET, content))


def _commented(page: Page) -> None:
    width, height = page.cropbox.width, page.cropbox.height
    for place in range(4 * len(COMMENTS)):
        x, y = width * (0.05 + place % 6 / 6.4), height * (0.15 + place // 6 / 4)
        box = Rect(x, y, x + width / 14, y + height / 50)
        page.add_freetext_annot(box, COMMENTS[place % len(COMMENTS)], text_color=(1, 0, 0))
        page.add_circle_annot(box)
        page.add_text_annot(box.br, COMMENTS[0])


def _split(source: Path, folder: Path) -> None:
    with pymupdf.open(source) as document:
        count = document.page_count
    for number in range(count):
        with pymupdf.open(source) as document:
            document.select([number])
            document.save(folder / f"{crc32(f'{source.name} {number}'.encode()):08x}.pdf", garbage=1)


def _locked(source: Path, folder: Path) -> None:
    with pymupdf.open(source) as document:
        encryption = pymupdf.mupdf.PDF_ENCRYPT_AES_256
        document.save(folder / source.name, encryption=encryption, owner_pw="owner", permissions=0)


def _scanned(source: Path, folder: Path) -> None:
    with pymupdf.open(source) as document, pymupdf.open() as scan:
        for page in document.pages():
            picture = page.get_pixmap(dpi=SCAN_DPI, colorspace=pymupdf.csGRAY)
            scan.new_page(width=page.rect.width, height=page.rect.height).insert_image(
                page.rect, pixmap=picture
            )
        scan.save(folder / source.name, deflate=True)


def _transform(page: Page, matrix: Matrix) -> None:
    """Moves the content, the page's boxes and its annotations together, in the file's own coordinates."""
    document = page.parent
    _set_content(page, f"q {_array(matrix)[1:-1]} cm\n".encode() + page.read_contents() + b"\nQ")
    media = page.mediabox
    crop = Rect(_numbers(document, page.xref, "CropBox") or media)
    for key, box in (("MediaBox", media), ("CropBox", crop)):
        document.xref_set_key(page.xref, key, _array(box * matrix))
    for xref, *_ in page.annot_xrefs():
        document.xref_set_key(xref, "Rect", _array(Rect(_numbers(document, xref, "Rect")) * matrix))
        kind, appearance = document.xref_get_key(xref, "AP/N")
        if kind == "xref":
            form = int(appearance.split()[0])
            own = Matrix(_numbers(document, form, "Matrix") or (1, 0, 0, 1, 0, 0))
            document.xref_set_key(form, "Matrix", _array(own * matrix))


def _set_content(page: Page, content: bytes) -> None:
    document = page.parent
    xref = document.get_new_xref()
    document.update_object(xref, "<<>>")
    document.update_stream(xref, content)
    page.set_contents(xref)


def _numbers(document: Document, xref: int, key: str) -> list[float]:
    kind, value = document.xref_get_key(xref, key)
    return [float(number) for number in value.strip("[]").split()] if kind == "array" else []


def _array(numbers: Any) -> str:
    return f"[{' '.join(f'{number:.4f}' for number in tuple(numbers))}]"


SAVERS: dict[str, Saver] = {
    "sideways": _each_page(_sideways),
    "overprinted": _each_page(_overprinted),
    "half-size": _each_page(lambda page: _transform(page, Matrix(0.5, 0.5))),
    "centred": _each_page(_centred),
    "split": _split,
    "locked": _locked,
    "commented": _each_page(_commented),
    "scanned": _scanned,
}
