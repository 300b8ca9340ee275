"""Tags against their schedules."""

import pytest

from pipeline.checks.tags import tag_unplaced, tag_unscheduled
from pipeline.sample import kit
from tests.drawn import linked

DOORS = ["101", "102", "103", "104"]


def plan(marks, outline="oval", number="A101", title="FLOOR PLAN"):
    paper = kit.sheet(number, title)
    row(paper, marks, outline)
    return paper


def row(paper, marks, outline, y=400, angle=0):
    for at, mark in enumerate(marks):
        if outline:
            kit.tag(paper, (300 + 130 * at, y), mark, outline, angle=angle)
        else:
            paper.text((300 + 130 * at, y), mark, align="centre", angle=angle)


def schedule(marks, title="DOOR SCHEDULE", number="A601", heading="MARK", remarks="NONE"):
    paper = kit.sheet(number, "SCHEDULES")
    rows = [(mark, "3'-0\"", "7'-0\"", remarks) for mark in marks]
    kit.table(paper, (200, 200), title, (heading, "WIDTH", "HEIGHT", "REMARKS"), rows)
    return paper


def fans(*marks):
    return schedule(marks, "EXHAUST FAN SCHEDULE", "M601")


def hvac(marks, outline="hexagon"):
    return plan(marks, outline, "M101", "MECHANICAL PLAN")


def unscheduled(*papers):
    return [finding.location for finding in tag_unscheduled.run(linked(*papers)).findings]


def unplaced(*papers):
    return [finding.location for finding in tag_unplaced.run(linked(*papers)).findings]


@pytest.mark.parametrize("outline", ["oval", "circle", "hexagon", "rectangle", None])
def test_a_door_with_no_row_is_found_however_doors_are_tagged(outline):
    assert unscheduled(plan([*DOORS, "105A"], outline), schedule(DOORS)) == ["105A"]


def test_one_mark_is_one_finding_with_all_its_places():
    papers = plan([*DOORS, "105"]), plan(["101", "105"], number="A401"), schedule(DOORS)

    (finding,) = tag_unscheduled.run(linked(*papers)).findings

    assert [(quote.sheet, quote.source_text) for quote in finding.evidence] == [
        ("A101", "105"),
        ("A401", "105"),
        ("A601", "DOOR SCHEDULE"),
    ]


def test_rooms_are_no_doors_though_they_share_numbers():
    paper = plan(DOORS[:3])
    for at, number in enumerate([*DOORS, "105"]):
        kit.room(paper, (300 + 130 * at, 600), "OFFICE", number)

    assert unscheduled(paper, schedule(DOORS)) == []
    assert unplaced(paper, schedule(DOORS)) == ["104"]


def test_keynotes_and_revisions_are_no_doors():
    paper = plan(["1", "2", "3", "4"], "circle")
    row(paper, ["1", "2", "7"], "hexagon", y=600)
    row(paper, ["1", "2", "3", "4", "8"], "triangle", y=800)

    assert unscheduled(paper, schedule(["1", "2", "3", "4"])) == []


@pytest.mark.parametrize(
    ("title", "marks", "outline"),
    [
        ("WINDOW SCHEDULE", ["A", "B", "C", "F"], "hexagon"),
        ("WALL TYPES", ["P1", "P2", "P3", "P7"], "diamond"),
        ("LIGHTING FIXTURE SCHEDULE", ["A", "B", "C", "F"], None),
        ("FOOTING SCHEDULE", ["F1", "F2", "F3", "F12"], None),
    ],
)
def test_each_kind_of_schedule_is_checked(title, marks, outline):
    assert unscheduled(plan(marks, outline), schedule(marks[:3], title)) == marks[3:]


def test_diagonal_compound_and_split_tags_are_read():
    paper = hvac(["EF-1"])
    row(paper, ["EF-2"], None, y=550, angle=45)
    row(paper, ["EF-1/EF-3"], None, y=700)
    paper.circle((600, 800), 18)
    paper.text((600, 793), "EF", align="centre")
    paper.text((600, 807), "4", align="centre")

    assert unscheduled(paper, fans("EF-1")) == ["EF-2", "EF-3", "EF-4"]


def test_existing_equipment_and_other_spellings_need_no_row():
    paper = hvac(["EF-01", "EF-3", "(E) EF-7", "EF-8 (E)", "EXIST. EF-9"], None)
    demolition = plan(["EF-6"], None, "MD101", "MECHANICAL DEMOLITION PLAN")

    assert unscheduled(paper, demolition, fans("EF-1", "EF-2 THRU 4")) == []


def test_prose_a_legend_and_a_view_title_can_each_define_a_mark():
    paper = hvac(["EF-1", "EF-2", "EF-3", "EF-4", "EF-5"])
    paper.text((300, 700), "EF-2 SHALL BE A CEILING FAN OF 80 CFM WITH A BACKDRAFT DAMPER.")
    kit.table(paper, (900, 800), "SYMBOL LEGEND", ("SYMBOL", "DESCRIPTION"), [("EF-3", "FAN"), ("T", "STAT")])
    details = kit.sheet("M501", "DETAILS")
    kit.view_title(details, (300, 600), "1", "EF-4 ROOF FAN")

    assert unscheduled(paper, details, fans("EF-1")) == ["EF-5"]


def test_equipment_of_an_unscheduled_kind_is_found_but_not_fittings():
    assert unscheduled(hvac(["EF-1", "EF-2", "UH-1", "FD-1"], None), fans("EF-1", "EF-2")) == ["UH-1"]


def test_a_schedule_sheet_that_is_missing_proves_nothing():
    cover = kit.sheet("G001", "COVER")
    rows = [("M101", "MECHANICAL PLAN"), ("M601", "SCHEDULES"), ("M602", "SCHEDULES"), ("G001", "COVER")]
    kit.sheet_index(cover, (200, 200), rows)

    outcome = tag_unscheduled.run(linked(cover, hvac(["EF-1", "EF-2"]), fans("EF-1")))

    assert (outcome.findings, outcome.coverage.status) == ([], "partial")
    assert "M602" in outcome.coverage.reason


@pytest.mark.parametrize("check", [tag_unscheduled, tag_unplaced])
def test_without_a_schedule_nothing_is_claimed(check):
    assert check.run(linked(plan(DOORS))).coverage.status == "not_run"


def test_a_row_that_no_plan_shows_is_found():
    assert unplaced(hvac(["EF-1", "EF-2"]), fans("EF-1", "EF-2", "EF-3")) == ["EF-3"]


def test_a_window_may_be_tagged_only_on_an_elevation():
    papers = plan(["W1", "W2"], "hexagon"), schedule(["W1", "W2", "W3"], "WINDOW SCHEDULE")

    assert unplaced(*papers) == ["W3"]
    assert unplaced(*papers, plan(["W3"], "hexagon", "A201", "ELEVATIONS")) == []


@pytest.mark.parametrize(
    "table",
    [
        {"title": "WALL SCHEDULE"},
        {"title": "WINDOW SCHEDULE", "heading": "TYPE"},
        {"title": "WINDOW SCHEDULE", "remarks": "NOT USED"},
    ],
)
def test_unused_types_are_normal(table):
    assert unplaced(plan(["W1", "W2"], "hexagon"), schedule(["W1", "W2", "W3"], **table)) == []


def test_a_storey_whose_plan_is_absent_is_a_gap():
    outcome = tag_unplaced.run(linked(plan(DOORS), schedule([*DOORS, "201"])))

    assert (outcome.findings, outcome.coverage.status) == ([], "partial")
