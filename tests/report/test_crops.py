from io import BytesIO

import pytest
from PIL import Image

from pipeline.checks.measuring import measured
from pipeline.report.crops import MAX_PIXELS, spot_crop, spots_of
from pipeline.report.figures import MEASURED
from tests.report.made import PAGE_SHAPES, blue_patch, quote, where


def crop(box, source, pdf):
    return Image.open(BytesIO(spot_crop((quote(box=box),), source, pdf)))


@pytest.mark.parametrize("shape", PAGE_SHAPES, ids=str)
def test_the_outline_surrounds_the_quote_on_any_page(shape, source, pdf):
    picture = crop(blue_patch(source, **shape), source, pdf)
    outline, patch = where(picture, "R"), where(picture, "B")
    assert outline.contains(patch)
    assert patch.grown(12).contains(outline)
    assert picture.width > 4 * patch.width


def test_a_measured_line_is_drawn_whole_however_far_it_runs_from_its_words(source, pdf):
    patch = blue_patch(source)
    line = measured("wall", [(20, patch.y1 + 40), (700, patch.y1 + 40)])
    cited = quote(box=patch).model_copy(update={"measured": line})
    picture = Image.open(BytesIO(spot_crop((cited,), source, pdf))).convert("RGB")
    drawn = [at % picture.width for at, pixel in enumerate(pixels(picture)) if pixel == MEASURED]
    assert 0 < min(drawn) < 0.1 * picture.width < 0.9 * picture.width < max(drawn) < picture.width - 1


def test_a_plumb_line_is_no_narrow_strip(source, pdf):
    patch = blue_patch(source)
    line = measured("wall", [(patch.x0, 40), (patch.x0, 540)])
    cited = quote(box=patch).model_copy(update={"measured": line})
    picture = Image.open(BytesIO(spot_crop((cited,), source, pdf)))
    assert picture.width == pytest.approx(picture.height, abs=2)


def pixels(picture):
    return zip(*[iter(picture.tobytes())] * 3, strict=True)


def test_a_quote_in_the_corner_gets_as_much_context_as_any(source, pdf):
    blue_patch(source)
    corner, middle = crop((0, 0, 40, 10), source, pdf), crop((400, 300, 440, 310), source, pdf)
    assert corner.size == pytest.approx(middle.size, abs=1)


@pytest.mark.slow
def test_a_quote_as_large_as_a_huge_sheet_is_capped(source, pdf):
    blue_patch(source, media="[0 0 14000 10000]")
    picture = crop((0, 0, 14000, 10000), source, pdf)
    assert picture.width * picture.height == pytest.approx(MAX_PIXELS, rel=0.01)


@pytest.mark.parametrize("box", [(50, 50, 50, 50), (5000, 5000, 5040, 5010)])
def test_an_empty_or_stray_box_still_gives_a_picture(box, source, pdf):
    blue_patch(source)
    assert min(crop(box, source, pdf).size) > 400


def test_only_neighbours_on_one_page_share_a_picture():
    row, next_row = quote(), quote(box=(100, 112, 140, 122))
    far, overleaf = quote(box=(700, 100, 740, 110)), quote(page=2)
    assert spots_of([row, far, overleaf, next_row]) == [(row, next_row), (far,), (overleaf,)]
