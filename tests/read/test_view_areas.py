import numpy as np
import pytest

from pipeline.model.geometry import Box
from pipeline.model.page import PageContent, Text
from pipeline.read.plans.areas import areas

WALLS = [Box(200, 300, 260, 1400), Box(700, 500, 900, 1400), Box(1300, 300, 1360, 1400)]


def page(boxes, lines=(), texts=()):
    hatched = [(b.x0, y, b.x1, y) for b in boxes for y in range(int(b.y0), int(b.y1), 4)]
    return PageContent(2592, 1728, list(texts), segments=np.array([*hatched, *lines], float))


def titles_at(y):
    return [Box(wall.x0 - 80, y, wall.x0 + 60, y + 14) for wall in WALLS]


def held(found, boxes):
    return [[at for at, box in enumerate(boxes) if area.whole.touches(box)] for area in found]


@pytest.mark.parametrize("y", [1450, 240])
def test_sections_that_a_level_line_joins_are_parted_under_or_over_their_titles(y):
    found = areas(page(WALLS, [(100, 900, 1500, 900)]), titles_at(y), [], None)
    assert held(found, WALLS) == [[0], [1], [2]]
    assert all(area.linework.grown(8).contains(wall) for area, wall in zip(found, WALLS, strict=True))


def test_a_view_has_its_notes_and_its_broken_off_top_but_no_far_notes_or_title_strip():
    note, far = Box(1390, 700, 1500, 710), Box(1900, 700, 2100, 710)
    top, logo = Box(1300, 150, 1360, 240), Box(2340, 600, 2540, 800)
    content = page([*WALLS, top, logo], texts=[Text("FLASHING", note, 10), Text("GENERAL NOTES", far, 10)])
    found = areas(content, titles_at(1450), [], Box(2000, 1600, 2560, 1700))
    assert held(found, [note, top, far, logo]) == [[], [], [0, 1]]


def test_columns_of_details_need_not_share_their_rows():
    boxes = [
        Box(200, 100, 600, 500),
        Box(200, 650, 600, 1400),
        Box(800, 100, 1200, 900),
        Box(800, 1050, 1200, 1400),
    ]
    titles = [Box(box.x0, box.y1 + 30, box.x0 + 150, box.y1 + 44) for box in boxes]
    assert held(areas(page(boxes), titles, [], None), boxes) == [[0], [1], [2], [3]]


def test_a_title_with_nothing_drawn_by_it_has_no_area():
    assert areas(page([]), titles_at(1450), [], None) == [None] * 3
