"""Which views are plans, and what part of the page each covers."""

import pymupdf
import pytest

import pipeline
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.parts.plans import Matrix
from pipeline.read.page import read_sheet
from pipeline.sample import kit
from tests.drawn import content, read_one, save
from tests.plans.floor_drawing import ARCHITECT, EIGHTH, QUARTER, draw, plan

DETAIL = '1 1/2" = 1\'-0"'


@pytest.mark.parametrize(
    ("title", "scale", "sheet_title", "is_plan"),
    [
        ("FIRST FLOOR - LIGHTING", EIGHTH, "LIGHTING", True),
        ("PUMP ROOM", QUARTER, "ENLARGED PLANS", True),
        ("PUMP ROOM ISO", QUARTER, "ENLARGED PLANS", False),
        ("PUMP BASE", DETAIL, "ENLARGED PLANS", False),
        ("ROOF DRAIN", DETAIL, "PLUMBING", False),
        ("FIRST FLOOR CORRIDOR", QUARTER, "INTERIOR ELEVATIONS", False),
    ],
)
def test_a_plan_need_not_say_so(title, scale, sheet_title, is_plan):
    assert bool(read_one(plan("M101", title, ARCHITECT, scale, sheet_title=sheet_title)).plans) == is_plan


def test_two_plans_that_nearly_touch_are_parted_between_them():
    paper = kit.sheet("E101", "PLANS")
    for x, title_x, title in ((200, 300, "FIRST FLOOR PLAN"), (660, 1000, "SECOND FLOOR PLAN")):
        draw(paper, Matrix(0.75, 0, 0, 0.75, x, 900))
        kit.view_title(paper, (title_x, 1300), title[0], title, EIGHTH)
    first, second = sorted(view.box for view in read_one(paper).plans)
    assert (first.x1, second.x0) == pytest.approx((650, 660), abs=12)


def test_a_plan_on_a_page_that_is_one_picture_is_found_and_fitted(tmp_path):
    walls, lettering = kit.sheet("M101", "PLANS"), kit.sheet("M101", "PLANS")
    draw(walls, ARCHITECT.then(Matrix(e=60)))
    kit.view_title(lettering, (300, 1300), "1", "FIRST FLOOR HVAC PLAN", QUARTER)
    with (
        pymupdf.open(save(tmp_path / "walls.pdf", walls)) as pictured,
        pymupdf.open(
            save(tmp_path / "both.pdf", plan("A101", "FIRST FLOOR PLAN", ARCHITECT), lettering)
        ) as both,
    ):
        picture = pictured[0].get_pixmap(colorspace=pymupdf.csGRAY)
        both[1].insert_image(both[1].rect, pixmap=picture, overlay=False)
        both.save(tmp_path / "set.pdf", deflate=True)
    ours, theirs = pipeline.check([tmp_path / "set.pdf"], model=False, ocr=False).plans
    assert tuple(theirs.box) == pytest.approx((360, 600, 1260, 1230), abs=25)
    assert Matrix(*theirs.matrix).point(360, 600) == pytest.approx(
        Matrix(*ours.matrix).point(300, 600), abs=2
    )


def test_a_room_in_a_wing_that_reaches_over_the_next_plan_stays_with_its_own():
    paper = kit.sheet("A101", "FLOOR PLANS")
    first = [(200, 200), (1500, 200), (1500, 600), (800, 600), (800, 1400), (200, 1400), (200, 200)]
    paper.line(*first)
    paper.line((1200, 200), (1200, 600))
    paper.line((200, 600), (800, 600))
    paper.line((1100, 900), (1800, 900), (1800, 1400), (1100, 1400), (1100, 900))
    paper.line((1400, 900), (1400, 1400))
    for at, number in (((400, 900), "1"), ((1350, 400), "2"), ((1600, 1100), "3")):
        kit.room(paper, at, "OFFICE", number)
    kit.view_title(paper, (200, 1470), "1", "FIRST FLOOR PLAN")
    kit.view_title(paper, (1100, 1470), "2", "SECOND FLOOR PLAN")
    sheet = read_one(paper)
    floors = {room.number.text: sheet.views[room.view].title.text.split()[0] for room in sheet.rooms}
    assert floors == {"1": "FIRST", "2": "FIRST", "3": "SECOND"}


@pytest.mark.parametrize(
    ("title", "scale", "times"), [("FIRST FLOOR", QUARTER, 1), ("FIRST FLOOR", DETAIL, 0)]
)
def test_a_page_is_drawn_for_its_ink_only_if_a_view_may_be_a_plan(title, scale, times):
    paper, asked = kit.sheet("M101", "HVAC"), []
    kit.view_title(paper, (300, 1300), "1", title, scale)

    def paint():
        asked.append(title)
        return [Box(360, 600, 1260, 1230)]

    sheet = read_sheet(PageRef("set.pdf", 1), content(paper), paint)
    assert len(asked) == times
    assert [tuple(view.box) for view in sheet.plans] == [
        pytest.approx((360, 600, 1260, 1230), abs=12)
    ] * times
