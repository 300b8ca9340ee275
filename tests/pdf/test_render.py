from random import Random

import pymupdf
import pytest

from pipeline.model.geometry import Box
from pipeline.pdf.raster import Shot
from pipeline.pdf.render import render, render_for_a_model

PAGE = Box(0, 0, 200, 200)
SHOTS = [Shot(box, scale, 10**6) for box in (PAGE, Box(31, 17, 120, 95)) for scale in (0.2, 0.5, 0.9, 1.5, 4)]


@pytest.mark.parametrize("most_bytes", [10**8, 0], ids=["images kept", "too large to keep"])
def test_a_models_picture_is_the_same_whatever_was_drawn_before(tmp_path, monkeypatch, most_bytes):
    monkeypatch.setattr("pipeline.pdf.decoded_images.MOST_BYTES", most_bytes)
    path, document = tmp_path / "scan.pdf", pymupdf.open()
    page = document.new_page(width=200, height=200)
    noise = pymupdf.Pixmap(pymupdf.csGRAY, 600, 600, Random(1).randbytes(600 * 600), False)
    xref = page.insert_image((0, 0, 150, 150), pixmap=noise)
    page.insert_image((160, 160, 190, 190), xref=xref)
    document.save(path, deflate=True)

    def alone(shot):
        pymupdf.TOOLS.store_shrink(100)
        return render_for_a_model(path, 1, [shot])[0]

    first = [alone(shot) for shot in SHOTS]
    pymupdf.TOOLS.store_shrink(100)
    render(path, 1, [Shot(PAGE, 4, 10**6)])
    assert render_for_a_model(path, 1, SHOTS[::-1])[::-1] == first
    assert render_for_a_model(path, 1, SHOTS) == first
