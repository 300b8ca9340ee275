import random

import pymupdf
import pytest

from pipeline.pdf import batching
from pipeline.pdf import paths as module
from pipeline.pdf.batching import batched_strokes
from pipeline.pdf.damage import forget_warnings, is_damaged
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


def listed(page):
    paths, strokes, fills = page.get_cdrawings(), [], []
    for path in paths:
        add_strokes(path, strokes)
        if "fill" in path and not is_white(path["fill"]):
            add_edges(path["items"], fills)
    return len(paths), strokes, fills


def taken(page):
    paths = Paths(page)
    return paths.count, list(paths.strokes), list(paths.fills)


def lines(count, end=" "):
    return [f"{at} 10 m{end}{at}.5 -60 l{end}S" for at in range(count)]


def saved(page):
    with batched_strokes(page) as count:
        return count


@pytest.mark.parametrize("seed", range(10))
def test_paths_taken_one_by_one_are_those_that_pymupdf_lists(seed):
    pick = random.Random(seed).choice
    page = drawing(f"{pick('01')} g {pick('01')} G {pick(FIGURES)} {pick(PAINTS)}" for _ in range(200))
    assert {path["type"] for path in page.get_cdrawings()} == {"s", "f", "fs"}
    assert taken(page) == listed(page)


@pytest.mark.parametrize("seed", range(5))
def test_batching_changes_no_line_whatever_stands_between_the_strokes(seed, monkeypatch):
    monkeypatch.setattr(batching, "CHUNK", 3000)
    chance = random.Random(seed)
    others = [f"{figure} {paint}" for figure in FIGURES for paint in (*PAINTS, "n", "W n", "7 S")]
    others += ["1 0 0 1 3 2 cm", "1 g 1 G", "0 g 0 G", "/DeviceGray CS", "% S\n", "q", "Q q", "S", "1 1 m S"]
    page = drawing(["q", *(chance.choice(others) if chance.random() < 0.3 else line for line in lines(900))])
    assert saved(page) > 100
    assert taken(page) == listed(page)


@pytest.mark.parametrize("end", [" ", "\n", "\r\n"])
def test_strokes_are_batched_in_a_form_too_and_the_document_is_left_as_it_was(end):
    drawn = drawing(lines(300, end))
    page = pymupdf.open().new_page()
    for place in (page.rect, page.rect / 2):
        page.show_pdf_page(place, drawn.parent)
    before = listed(page)
    assert saved(page) > 290
    assert taken(page)[1:] == before[1:]
    assert listed(page) == before


def test_a_broad_pen_covers_only_what_lies_near_each_of_its_lines():
    page = drawing(["6 w 10 42 m 60 42 l 60 142 l S"])
    assert Paths(page).broad_strokes == [7, 797, 63, 803, 57, 697, 63, 803]


def test_a_fill_that_is_drawn_last_is_kept():
    assert len(Paths(drawing(["0 g 10 10 50 20 re f"])).fills) == 4 * 4


def test_running_out_of_memory_on_one_path_fails_the_page(monkeypatch):
    def exhausted(path, flat):
        raise MemoryError

    monkeypatch.setattr(module, "add_strokes", exhausted)
    with pytest.raises(MemoryError):
        Paths(drawing(["10 10 m 60 10 l 60 30 l S"]))


def test_an_encrypted_and_turned_page_is_batched_like_any_other():
    drawn = drawing(lines(300))
    drawn.set_rotation(90)
    locked = drawn.parent.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="owner", deflate=True)
    page = pymupdf.open(stream=locked)[0]
    assert saved(page) > 290
    assert taken(page) == listed(page)


def test_a_page_with_no_content_has_no_paths_and_no_damage():
    page = pymupdf.open().new_page()
    forget_warnings()
    assert Paths(page).count == 0
    assert not is_damaged(page)
