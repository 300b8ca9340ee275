import random

import pymupdf
import pytest

from pipeline.pdf import paths as module
from pipeline.pdf.paths import Paths
from pipeline.pdf.strokes import add_edges, add_strokes, is_white

FIGURES = (
    "10 10 50 20 re",
    "10 40 80 1 re",
    "10 10 m 60 10 l",
    "10 10 m 60 10 l 60 30 l",
    "10 10 m 60 10 l 60 30 l 10 30 l h",
    "10 10 m 20 40 50 40 60 10 c",
)
PAINTS = ("S", "s", "f", "B", "b")


def drawing(commands):
    page = pymupdf.open().new_page()
    page.draw_line((0, 0), (1, 1))
    page.parent.update_stream(page.get_contents()[0], " ".join(commands).encode())
    return page


@pytest.mark.parametrize("seed", range(10))
def test_paths_taken_one_by_one_are_those_that_pymupdf_lists(seed):
    pick = random.Random(seed).choice
    page = drawing(f"{pick('01')} g {pick('01')} G {pick(FIGURES)} {pick(PAINTS)}" for _ in range(200))
    listed, strokes, fills = page.get_cdrawings(), [], []
    for path in listed:
        add_strokes(path, strokes)
        if "fill" in path and not is_white(path["fill"]):
            add_edges(path["items"], fills)
    paths = Paths(page)
    assert {path["type"] for path in listed} == {"s", "f", "fs"}
    assert (paths.count, paths.strokes, paths.fills) == (len(listed), strokes, fills)


def test_a_fill_that_is_drawn_last_is_kept():
    assert len(Paths(drawing(["0 g 10 10 50 20 re f"])).fills) == 4 * 4


def test_running_out_of_memory_on_one_path_fails_the_page(monkeypatch):
    def exhausted(path, flat):
        raise MemoryError

    monkeypatch.setattr(module, "add_strokes", exhausted)
    with pytest.raises(MemoryError):
        Paths(drawing(["10 10 m 60 10 l 60 30 l S"]))
