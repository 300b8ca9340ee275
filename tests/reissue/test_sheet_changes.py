from io import BytesIO

import pymupdf
import pytest
from PIL import Image

from pipeline.geometry import Box
from pipeline.pdf.overlay import NEW_ONLY, OLD_ONLY, render_overlay
from pipeline.pdf.paper import SOLID, Pen
from pipeline.reissue.changes.records import Placement
from pipeline.sample import kit
from tests.drawn import save
from tests.real import DRAWINGS, needs_real_sets
from tests.reissue.changed import clouded, compared, plan, said

HERE, THERE = (200, 200), (600, 400)
AROUND_HERE = Box(180, 160, 320, 240)


@pytest.fixture
def compare(tmp_path):
    return lambda old, new: compared(save(tmp_path / "old.pdf", old), save(tmp_path / "new.pdf", new))


def test_a_changed_size_is_listed_with_its_place_and_what_it_is_near(compare):
    room = ((200, 220), "LOBBY")
    changes = compare(plan((HERE, "W12x26"), room), plan((HERE, "W12x30"), room))
    assert said(changes) == [("value", "W12x26", "W12x30")]
    assert AROUND_HERE.contains(changes.texts[0].box)
    assert "LOBBY" in changes.texts[0].context
    assert (changes.linework, changes.limits) == ((), ())


def test_sizes_that_changed_places_did_not_just_move(compare):
    changes = compare(plan((HERE, "W12x26"), (THERE, "W8x10")), plan((HERE, "W8x10"), (THERE, "W12x26")))
    assert said(changes) == [("value", "W12x26", "W8x10"), ("value", "W8x10", "W12x26")]


def test_text_that_came_or_went_is_listed(compare):
    changes = compare(plan((HERE, "EXISTING WALL")), plan((THERE, "FLOOR DRAIN")))
    assert said(changes) == [("removed", "EXISTING WALL", None), ("added", None, "FLOOR DRAIN")]


def test_moved_and_rewrapped_text_and_title_block_dates_are_no_changes(compare):
    first = [("1", "PERMIT", "2025-03-14")]
    old = plan((HERE, "W12x26"), ((400, 300), "SLOPE THE SLAB"), ((400, 312), "TO DRAIN"), revisions=first)
    new = plan(
        (THERE, "W12x26"),
        ((400, 300), "SLOPE THE"),
        ((400, 312), "SLAB TO DRAIN"),
        revisions=[*first, ("2", "BID", "2025-04-01")],
        fields={"PROJECT NO.": "0001", "DATE": "2025-04-01", "SCALE": "AS NOTED"},
    )
    changes = compare(old, new)
    assert said(changes) == []
    assert changes.moved == 3
    assert changes.dates > 0


def test_a_date_in_a_note_is_a_value(compare):
    old, new = (plan((THERE, f"SEE SOILS REPORT OF {day}")) for day in ("2024-01-05", "2025-02-06"))
    assert [change.kind for change in compare(old, new).texts] == ["value"]


def test_a_schedule_is_compared_by_mark_whatever_row_moved(compare):
    old, new, head = plan(), plan(), ("MARK", "WIDTH", "HEIGHT")
    rows = [(mark, "3'-0\"", "7'-0\"") for mark in ("101", "102", "103", "104")]
    kit.table(old, HERE, "DOOR SCHEDULE", head, rows)
    revised = [("100", "6'-0\"", "7'-0\""), rows[0], ("102", "2'-8\"", "7'-0\""), *rows[2:]]
    kit.table(new, HERE, "DOOR SCHEDULE", head, revised)
    changes = compare(old, new)
    assert said(changes) == [("added", None, "100 | 6'-0\" | 7'-0\""), ("value", "3'-0\"", "2'-8\"")]
    assert changes.texts[1].context == "DOOR SCHEDULE, row 102, WIDTH"


def test_a_smaller_and_shifted_plot_is_aligned_first(tmp_path):
    with pymupdf.open(save(tmp_path / "full.pdf", plan((HERE, "W12x26")))) as full, pymupdf.open() as small:
        small.new_page(width=792, height=612).show_pdf_page(pymupdf.Rect(30, 50, 642, 446), full, 0)
        small.save(tmp_path / "small.pdf")
    changes = compared(tmp_path / "small.pdf", save(tmp_path / "new.pdf", plan((HERE, "W12x30"))))
    assert changes.placement == pytest.approx((2, -60, -100), abs=0.1)
    assert said(changes) == [("value", "W12x26", "W12x30")]
    assert changes.linework == ()


def test_only_changes_outside_the_cloud_are_unclouded(compare):
    new = clouded(plan((HERE, "W12x30"), (THERE, "W8x18")), AROUND_HERE)
    new.polygon([(320, 150), (344, 150), (332, 128)])
    new.text((332, 143), "2", align="centre")
    new.line((200, 220), (300, 220))
    new.line((500, 200), (600, 200), pen=Pen(0.05))
    changes = compare(plan((HERE, "W12x26"), (THERE, "W8x10")), new)
    assert [(change.new, change.clouded) for change in changes.texts] == [("W12x30", True), ("W8x18", False)]
    areas = sorted((area.box.cx < 400, area.kind, area.clouded) for area in changes.linework)
    assert areas == [(False, "added", False), (True, "added", True)]


def test_a_cloud_left_from_the_earlier_issue_excuses_nothing(compare):
    changes = compare(*(clouded(plan((HERE, size)), AROUND_HERE) for size in ("W12x26", "W12x30")))
    assert (changes.clouds, changes.earlier_clouds, changes.unclouded) == ((), 1, 1)


def test_taking_an_old_cloud_away_is_no_change(compare):
    assert compare(clouded(plan(), AROUND_HERE), plan()).unclouded == 0


def test_a_scan_is_said_not_to_be_compared(tmp_path):
    new = save(tmp_path / "new.pdf", plan())
    with pymupdf.open(new) as drawn, pymupdf.open() as scan:
        page = scan.new_page(width=1224, height=792)
        page.insert_image(page.rect, pixmap=drawn[0].get_pixmap())
        scan.save(tmp_path / "scan.pdf")
    changes = compared(tmp_path / "scan.pdf", new)
    assert not (changes.compared_text or changes.compared_linework or changes.texts)
    assert "is a scan" in changes.limits[-1]


def test_the_overlay_colours_what_only_one_issue_has(tmp_path):
    old, new = plan(), plan(rotate=90)
    old.rectangle(Box(190, 190, 210, 210), SOLID)
    new.rectangle(Box(290, 190, 310, 210), SOLID)
    old.rectangle(Box(390, 190, 410, 210), SOLID)
    new.rectangle(Box(440, 190, 460, 210), SOLID)
    pages = (save(tmp_path / "old.pdf", old), 1), (save(tmp_path / "new.pdf", new), 1)
    picture = Image.open(BytesIO(render_overlay(*pages, Placement(1, 50, 0), Box(200, 150, 500, 250), 2)))
    was, now, both, neither = (picture.getpixel(((x - 200) * 2, 100)) for x in (250, 300, 450, 350))
    assert (was, now, neither) == (OLD_ONLY, NEW_ONLY, (255, 255, 255))
    assert both[0] == both[1] == both[2] < 200
    assert render_overlay(*pages, Placement(), Box(2000, 0, 2100, 100), 1) is None


@needs_real_sets
def test_the_beam_corrected_on_s400_is_a_changed_value():
    old, new = (next((DRAWINGS / f"downtowner-2017-05-{day}").glob("*S400*")) for day in ("03", "19"))
    values = [(change.old, change.new) for change in compared(old, new).values]
    assert values == [('3 1/2" x 15" GLUELAM BEAM', '5 1/2" x 15" GLULAM BEAM')]
