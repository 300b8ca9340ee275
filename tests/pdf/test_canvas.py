import pymupdf
import pytest
from PIL import ImageChops

from pipeline.pdf.canvas import to_pdf
from pipeline.pdf.paper import SOLID, Paper


def page_of(paper):
    return pymupdf.open(stream=to_pdf([paper]))[0]


def drawn(rotate):
    paper = Paper(300, 200, rotate)
    paper.text((40, 50), "ROOM (101)", 20, angle=-20)
    paper.circle((220, 150), 20, SOLID)
    return page_of(paper)


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_a_page_looks_the_same_however_it_is_stored(rotate):
    turned, upright = (page.get_pixmap().pil_image() for page in (drawn(rotate), drawn(0)))

    assert drawn(rotate).rotation == rotate
    assert upright.getpixel((220, 150)) == (0, 0, 0)
    assert ImageChops.difference(turned, upright).convert("L").getextrema()[1] < 64


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("centre", 0.5), ("right", 1)])
def test_text_is_aligned_on_its_point(align, share):
    paper = Paper(300, 200)
    paper.text((150, 80), "3'-0\"(TYP)", 12, align=align)

    [(x0, y0, x1, y1, text, *_)] = page_of(paper).get_text("words")

    assert text == "3'-0\"(TYP)"
    assert (x0 + (x1 - x0) * share, (y0 + y1) / 2) == pytest.approx((150, 80), abs=1.5)
