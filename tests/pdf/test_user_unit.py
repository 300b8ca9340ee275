"""A page that is stored in larger units, and turned, is read and marked where it is shown."""

from io import BytesIO

import numpy as np
import pymupdf
import pytest
from PIL import Image

from pipeline.model.geometry import Box
from pipeline.pdf.canvas import to_pdf
from pipeline.pdf.content import page_content
from pipeline.pdf.mark_names import MarkName, PageOrigin
from pipeline.pdf.marks import Mark, MarkedPage
from pipeline.pdf.markup import write_markup
from pipeline.pdf.paper import Paper
from pipeline.pdf.raster import Shot
from pipeline.pdf.render import render
from pipeline.pdf.tiles import render_tile
from pipeline.sample import kit
from tests.drawn import content
from tests.pdf.pages import RED, wrap

BUBBLE = Box(360, 260, 440, 340)


def plan(rotate=0):
    paper = Paper(1224, 792, rotate)
    kit.bubble(paper, (400, 300), "5", "A501")
    return paper


@pytest.fixture(params=[0, 90, 180, 270])
def path(request, tmp_path):
    document = pymupdf.open(stream=to_pdf([plan(request.param)]))
    page = document[0]
    wrap(page, "0.5 0 0 0.5 0 0 cm")
    document.xref_set_key(page.xref, "MediaBox", f"[0 0 {page.mediabox.x1 / 2} {page.mediabox.y1 / 2}]")
    document.xref_set_key(page.xref, "UserUnit", "2")
    document.save(tmp_path / "set.pdf")
    return tmp_path / "set.pdf"


def test_text_and_outlines_lie_where_they_are_shown(path):
    read, plain = page_content(pymupdf.open(path)[0]), content(plan())
    assert (read.width, read.height, len(read.shapes)) == (1224, 792, 1)
    for found, wanted in zip(read.texts + read.shapes, plain.texts + plain.shapes, strict=True):
        assert found.box == pytest.approx(wanted.box, abs=0.5)


def test_a_crop_and_a_tile_show_the_place(path):
    (crop,) = render(path, 1, [Shot(BUBBLE, 1, 10_000)])
    tile = Image.open(BytesIO(render_tile(path, 1, BUBBLE, 1)))
    assert min(tile.tobytes()) < 100
    assert tile.tobytes() == crop.rgb


def test_a_mark_surrounds_the_place_and_its_label_stands_on_it(path, tmp_path):
    mark = Mark(BUBBLE, MarkName("7", "AGENT-0001", "1"), "subject", "comment", RED, label="AGENT-0001")
    write_markup(
        [MarkedPage(path, PageOrigin("7", "set.pdf", 1), (mark,))], [], "Set", False, tmp_path / "marked.pdf"
    )
    page = pymupdf.open(tmp_path / "marked.pdf")[0]
    picture = page.get_pixmap()
    pixels = np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.width, 3).astype(int)
    y, x = (pixels[..., 0] - pixels[..., 1] > 60).nonzero()
    assert (x.min(), y.min(), x.max(), y.max()) == pytest.approx((360, 250, 440, 340), abs=3)
    assert "AGENT-0001" in page.get_text()
