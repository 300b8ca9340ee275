"""What an RFI takes from the rest of its report: sections, whole rows and an overlay."""

from io import BytesIO

import pytest
from PIL import Image

from pipeline.model import cautions
from pipeline.model.geometry import Box
from pipeline.model.plan_entries import PlanEntry, PlanFit
from pipeline.report.crops import spot_crop, spots_of
from pipeline.report.overlay_crops import overlaid, overlay_crop
from pipeline.report.rfi_sections import sections_of
from pipeline.report.rfis import draft_rfi
from pipeline.report.schedule_crops import quoted_rows
from pipeline.report.schedules import schedules_on
from pipeline.sample import kit
from tests.drawn import read_one, save
from tests.report.made import blue_patch, entry, finding, quote, where

SECTIONS = ("04 20 00 UNIT MASONRY", "07 46 23 WOOD SIDING", "07 46 46 FIBER CEMENT SIDING")
MANUAL = [entry(None, file="manual.pdf", page=at, section=name) for at, name in enumerate(SECTIONS, 1)]


@pytest.mark.parametrize(
    ("title", "cited", "sections"),
    [
        ("Two heights", quote(file="manual.pdf", page=2), SECTIONS[1:2]),
        ("Two heights", quote("SEE SECTION 074646"), SECTIONS[2:]),
        ("Two heights", quote("PER SPEC 08 71 00"), ("08 71 00",)),
        ("The CMU wall has two heights", quote(), SECTIONS[:1]),
        ("The siding has two heights", quote(), ()),
        ("Two heights", quote("CODE SECTION 10101"), ()),
    ],
)
def test_a_section_is_quoted_cited_or_the_only_one_for_the_work(title, cited, sections):
    assert sections_of(finding(title=title, evidence=(cited,), severity="high"), MANUAL) == sections


def test_what_speaks_to_the_reviewer_is_left_out_once_it_is_confirmed():
    said = f"{cautions.OWN_ROW} None says so. Searched: A1.01 and M.001. {cautions.MISREAD}"
    confirmed, unreviewed = (
        draft_rfi(1, finding(description=said, review_state=state), []).background
        for state in ("confirmed", "unreviewed")
    )
    assert (confirmed, unreviewed) == ("None says so.", f"None says so. {cautions.MISREAD}")


def test_a_schedules_crop_has_the_headings_and_the_whole_of_each_quoted_row(source, pdf):
    paper = kit.sheet("A601", "SCHEDULES")
    rows = [(str(100 + at), "3'-0\"", "CLOSER AND KICK PLATE ON THE PUSH SIDE", "45 MIN") for at in range(30)]
    kit.table(paper, (200, 200), "DOOR SCHEDULE", ("MARK", "WIDTH", "REMARKS", "FIRE RATING"), rows)
    save(source, paper)
    sheet = read_one(paper)
    [table], schedules = sheet.tables, list(schedules_on([sheet]))
    cells = table.rows[12].cells[0], table.rows[28].cells[3]
    [spot] = spots_of([quote(cell.text, cell.box) for cell in cells], schedules)
    head, *shown = (shot.box for shot in quoted_rows(spot, schedules).shots())
    assert all(head.holds(column.box) for column in table.columns)
    assert [[at for at, row in enumerate(table.rows) if box.contains(row.box)] for box in shown] == [
        [12],
        [28],
    ]
    picture = Image.open(BytesIO(spot_crop(spot, source, pdf, schedules)))
    assert where(picture, "R").width > 0.8 * picture.width > picture.height


def plan(page, discipline, matrix):
    fields = {"file": "set.pdf", "sheet": f"{discipline[0]}101", "title": "PLAN", "floor": "1"}
    box, fit = Box(0, 0, 800, 600), PlanFit(method="grids")
    return PlanEntry(**fields, page=page, discipline=discipline, box=box, matrix=matrix, fit=fit)


def test_one_place_on_a_turned_plan_of_another_discipline_is_laid_over(source, pdf):
    patch = blue_patch(source, pages=2)
    # Half a turn about the patch's centre.
    plans = [plan(1, "Architectural", (1, 0, 0, 1, 0, 0)), plan(2, "Mechanical", (-1, 0, 0, -1, 460, 320))]
    here = quote(box=patch)
    assert not overlaid(plans, [here, quote(box=(700, 500, 720, 510), page=2)])
    laid = overlaid(plans, [here, quote(box=patch, page=2)])
    assert laid.caption.startswith("A101 in blue, M101 in orange")
    picture = Image.open(BytesIO(overlay_crop(laid, {"set.pdf": source}, pdf))).convert("RGB")
    assert max(picture.getpixel((picture.width // 2, picture.height // 2))) < 100


@pytest.mark.parametrize(
    ("title", "subject"),
    [
        ("The meter is in two places on P1.03.", "The meter is in two places on P1.03"),
        ('The note is cut off at "EMBEDDED IN".', 'The note is cut off at "EMBEDDED IN"'),
        ("The hood is marked N.I.C.", "The hood is marked N.I.C."),
        ("Note 5 stops at SHALL BE...", "Note 5 stops at SHALL BE..."),
    ],
)
def test_a_subject_has_no_full_stop(title, subject):
    assert draft_rfi(1, finding().model_copy(update={"title": title}), ()).subject == subject
