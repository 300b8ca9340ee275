"""The ways in which a page loses its text."""

import pymupdf

from pipeline.model.page import PageRef
from pipeline.pdf.canvas import to_pdf
from pipeline.read.pdf_page import read_page, read_page_with_ocr

#: A pen's strokes for each letter, on a grid two wide and two high.
STROKES = {
    "A": [[(0, 2), (1, 0), (2, 2)], [(0.4, 1.3), (1.6, 1.3)]],
    "E": [[(2, 0), (0, 0), (0, 2), (2, 2)], [(0, 1), (1.4, 1)]],
    "H": [[(0, 0), (0, 2)], [(2, 0), (2, 2)], [(0, 1), (2, 1)]],
    "L": [[(0, 0), (0, 2), (2, 2)]],
    "M": [[(0, 2), (0, 0), (1, 2), (2, 0), (2, 2)]],
    "O": [[(0.5, 0), (1.5, 0), (2, 0.4), (2, 1.6), (1.5, 2), (0.5, 2), (0, 1.6), (0, 0.4), (0.5, 0)]],
    "P": [[(0, 2), (0, 0), (1.5, 0), (2, 0.3), (2, 0.8), (1.5, 1.1), (0, 1.1)]],
    "T": [[(0, 0), (2, 0)], [(1, 0), (1, 2)]],
}


def letter(paper, words, left, top, size=1):
    for place, char in enumerate(words):
        for stroke in STROKES.get(char, []):
            paper.line(*((left + size * (9 * place + 3 * x), top + size * 5 * y) for x, y in stroke))


def opened(paper):
    return pymupdf.open(stream=to_pdf([paper]))


def outlined(document):
    drawing = pymupdf.open("svg", document[0].get_svg_image(text_as_path=True).encode())
    return pymupdf.open("pdf", drawing.convert_to_pdf())


def scanned(document):
    scan = pymupdf.open()
    page = scan.new_page(width=document[0].rect.width, height=document[0].rect.height)
    page.insert_image(page.rect, pixmap=document[0].get_pixmap(dpi=200, colorspace=pymupdf.csGRAY))
    return scan


def read(document, folder, seconds=600):
    """The sheet without OCR, and with it."""
    path, ref = folder / "page.pdf", PageRef("page.pdf", 1)
    document.save(path)
    before = read_page(path, ref)
    return before, read_page_with_ocr(path, ref, before.title_block, seconds)


def lines(sheet):
    return {text.text: text for text in sheet.texts}
