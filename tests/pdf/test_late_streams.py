"""Files that are written with too little room for their streams look the same."""

import random

import pymupdf
import pytest

from pipeline.model.geometry import Box
from pipeline.model.parts.plans import Matrix
from pipeline.pdf.layering import write_layered
from pipeline.pdf.layers import LaidView, LayeredPage
from pipeline.pdf.mark_names import PageOrigin
from pipeline.pdf.marks import MarkedPage
from pipeline.pdf.markup import write_markup

PAPER = Box(0, 0, 100, 100)
STORED = {
    "plain": {},
    "packed": {"use_objstms": 1, "deflate": True},
    "encrypted": {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner"},
}


@pytest.fixture(params=STORED)
def source(request, tmp_path):
    """The second page's content is in two streams."""
    with pymupdf.open() as document:
        for number in range(2):
            noise = pymupdf.Pixmap(pymupdf.csGRAY, 40, 40, random.Random(number).randbytes(1600), False)
            page = document.new_page(width=PAPER.width, height=PAPER.height)
            page.insert_image((10, 10, 50, 50), pixmap=noise)
        page.draw_circle((70, 70), 20)
        document.save(tmp_path / "set.pdf", **STORED[request.param])
    return tmp_path / "set.pdf"


def pixels(path):
    with pymupdf.open(path) as document:
        assert not document.is_repaired
        return [page.get_pixmap().samples for page in document]


def saves(path):
    return path.read_bytes().count(b"%%EOF")


def test_the_marked_up_set(source, tmp_path):
    pages = [MarkedPage(source, PageOrigin("7", "set.pdf", number)) for number in (1, 2)]
    write_markup(pages, [], "Set", True, tmp_path / "out.pdf", held=1000)
    assert pixels(tmp_path / "out.pdf") == pixels(source)
    # The pages, the colour profile, each picture, and the marks.
    assert saves(tmp_path / "out.pdf") == 5


def test_the_overlays(source, tmp_path):
    views = [LaidView(source, number, PAPER, Matrix(), f"Trade {number}", "#ff0000") for number in (1, 2)]
    pages = [LayeredPage("Level 1", PAPER.width, PAPER.height, views, "")]
    write_layered(pages, "", "Set", tmp_path / "whole.pdf")
    write_layered(pages, "", "Set", tmp_path / "late.pdf", held=1000)
    assert pixels(tmp_path / "late.pdf") == pixels(tmp_path / "whole.pdf")
    assert saves(tmp_path / "late.pdf") > saves(tmp_path / "whole.pdf")
