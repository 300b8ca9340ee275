"""Schedules that tags or words call for."""

import pytest

from pipeline.checks.scope.scope_schedule import run
from pipeline.checks.tags import tag_unscheduled
from pipeline.model.geometry import Box
from pipeline.model.identity import make_fingerprint
from pipeline.model.sheet import Unread
from pipeline.sample import kit
from tests.drawn import linked


def whole(*papers, absent=()):
    """Each of `papers` is a number, a title and its paper. A cover sheet lists them."""
    cover = kit.sheet("G001", "COVER SHEET")
    rows = [("G001", "COVER SHEET"), *((number, title) for number, title, _ in papers), *absent]
    kit.sheet_index(cover, (200, 200), [*rows, ("G002", "CODE SUMMARY")])
    return linked(cover, kit.sheet("G002", "CODE SUMMARY"), *(paper for _, _, paper in papers))


def sheet(number, title, *notes):
    paper = kit.sheet(number, title)
    for at, note in enumerate(notes):
        kit.paragraph(paper, (300, 200 + 100 * at), note, 260)
    return number, title, paper


def tagged(number, title, marks, outline="rectangle"):
    drawn = sheet(number, title)
    for at, mark in enumerate(marks):
        kit.tag(drawn[2], (300 + 150 * at, 900), mark, outline)
    return drawn


def lights():
    return tagged("A151", "REFLECTED CEILING PLAN", ["L1", "L2", "L3"])


def test_tags_and_words_that_call_for_one_schedule_are_one_finding_that_names_the_sheets_searched():
    drawings = whole(lights(), sheet("A501", "DETAILS", "SEE LIGHTING FIXTURE SCHEDULE"))
    [finding] = run(drawings).findings
    assert finding.title == "Tags L1, L2 and L3 have no luminaire schedule"
    assert [quote.source_text for quote in finding.evidence] == [
        "L1",
        "L2",
        "L3",
        "SEE LIGHTING FIXTURE SCHEDULE",
    ]
    assert "Searched: 4 sheets (A151, A501, G001 and G002)" in finding.description
    assert tag_unscheduled.run(drawings).findings == []


def test_a_series_of_tags_keeps_the_fingerprint_that_it_had():
    [finding] = run(whole(lights())).findings
    assert make_fingerprint("tag.unscheduled", "series L Architectural", "") in finding.merged_fingerprints


def test_tags_of_no_known_kind_need_an_outline_that_is_no_circle():
    marks = ["Q1", "Q2", "Q3"]
    [finding] = run(whole(tagged("A101", "FLOOR PLAN", marks, "hexagon"))).findings
    assert finding.title == "Tags Q1, Q2 and Q3 have no schedule"
    assert run(whole(tagged("A101", "FLOOR PLAN", marks, "circle"))).findings == []


def test_doors_that_are_numbered_after_their_rooms_need_a_schedule():
    def plan(marks):
        drawn = tagged("A101", "FLOOR PLAN", marks, "oval")
        for at, name in enumerate(["OFFICE", "LOBBY", "STORAGE", "CORRIDOR"]):
            kit.room(drawn[2], (300 + 250 * at, 500), name, f"10{at + 1}")
        return whole(drawn)

    [finding] = run(plan(["101A", "101B", "102A", "103A", "104A"])).findings
    assert finding.title.endswith("have no door schedule")
    assert run(plan(["701A", "701B", "702A", "703A", "704A"])).findings == []


@pytest.mark.parametrize(
    ("number", "note", "name"),
    [
        ("A501", "BASE AS SCHEDULED", "finish"),
        ("A501", "FOR THE SIZE OF EACH LEAF, REFER TO DOOR SCHEDULE", "door"),
        ("S501", "LINTEL - SEE SCHEDULE", "lintel"),
        ("S501", "SEE CAISSON SCHEDULE", "caisson"),
    ],
)
def test_words_call_for_a_schedule(number, note, name):
    [finding] = run(whole(sheet(number, "DETAILS", note))).findings
    assert finding.title == f"The set has no {name} schedule, though notes call for one"


@pytest.mark.parametrize(
    "note",
    [
        "PIPE COLUMN PER SCHEDULE 40 STANDARDS",
        "SEE CONSTRUCTION SCHEDULE",
        "REFER TO FINISH SCHEDULE IN THE SPECIFICATIONS",
        "WHERE THERE IS A CEILING AS SCHEDULED",
        "SEALANT AS SCHEDULED",
        "SEE HARDWARE SCHEDULE",
        "SEE MECHANICAL FAN SCHEDULE",
    ],
)
def test_look_alikes_call_for_nothing_that_this_set_must_have(note):
    assert run(whole(sheet("A501", "DETAILS", note), sheet("S501", "DETAILS", note))).findings == []


@pytest.mark.parametrize("title", ["ROOM FINISH SCHEDULE", "MATERIAL LEGEND", "COLOR SCHEDULE"])
def test_a_title_is_enough_though_its_table_was_not_read(title):
    drawings = whole(sheet("A501", "DETAILS", "BASE AS SCHEDULED"), sheet("A601", "INTERIORS", title))
    assert run(drawings).findings == []


def test_a_schedule_of_another_name_may_list_the_thing():
    schedules = sheet("M601", "MECHANICAL DATA")
    rows = [("X-1", "EXHAUST FAN", "ACME"), ("X-2", "UNIT HEATER", "ACME")]
    kit.table(schedules[2], (300, 300), "EQUIPMENT SCHEDULE", ["MARK", "DESCRIPTION", "MANUFACTURER"], rows)
    details = sheet("M501", "DETAILS", "FAN AS SCHEDULED", "PUMP AS SCHEDULED")
    assert [finding.location for finding in run(whole(details, schedules)).findings] == ["Pump schedule"]


def test_an_absent_sheet_proves_nothing():
    result = run(whole(lights(), absent=[("E601", "ELECTRICAL DATA")]))
    assert result.findings == []
    assert result.coverage.status == "partial"
    assert "tags L1, L2 and L3 (called for on A151), but the set lacks E601." in result.coverage.reason


def test_an_unread_picture_proves_nothing():
    drawings = whole(lights(), sheet("A501", "DETAILS"))
    drawings.find("A501")[0].unread.append(Unread("A picture.", Box(100, 100, 700, 500)))
    result = run(drawings)
    assert result.findings == []
    assert "not all of A501 could be read" in result.coverage.reason


def test_a_few_sheets_with_no_index_are_an_extract():
    result = run(linked(lights()[2]))
    assert result.findings == []
    assert "no index shows that the set is whole" in result.coverage.reason


@pytest.mark.parametrize(("note", "found"), [("SEE 1/A102", 1), ("SEE SHEET A601 FOR MORE", 0)])
def test_with_no_index_the_sheets_must_not_refer_to_absent_ones(note, found):
    plans = [sheet(f"A10{at}", "FLOOR PLAN", note) for at in range(1, 5)]
    assert len(run(linked(*(paper for _, _, paper in (*plans, lights())))).findings) == found


def doors(marks="123456", away=()):
    """A plan with a swing at each of `marks`, and the same tags in the open for `away`."""
    drawn = tagged("A101", "FLOOR PLAN", away, "oval")
    for at, mark in enumerate(marks):
        kit.door(drawn[2], (300 + 200 * at, 300 + 70 * at), mark=mark)
    return drawn


@pytest.mark.parametrize("marks", ["123456", "ABCDFG", ["D1", "D2", "D3", "D4", "D5"]])
def test_any_marks_that_stand_one_to_a_swing_are_doors(marks):
    [finding] = run(whole(doors(marks))).findings
    assert finding.title.endswith("have no door schedule")


def test_numbers_that_also_stand_far_from_doors_are_not_doors():
    assert run(whole(doors(away="12345789"))).findings == []


def test_a_title_is_no_schedule_unless_its_sheet_has_the_marks():
    [finding] = run(whole(doors(), sheet("A601", "DOOR SCHEDULE", "SEE DOOR SCHEDULE"))).findings
    assert finding.evidence[-1].source_text == "SEE DOOR SCHEDULE"
    unruled = sheet("A601", "DOOR SCHEDULE", *(f"{at} FLUSH OAK" for at in range(1, 7)))
    assert run(whole(doors(), unruled)).findings == []


@pytest.mark.parametrize(
    ("title", "note", "found"),
    [
        ("DOOR SCHEDULE", "SEE SHEET A401 FOR STAIRS", 1),
        ("DETAILS", "SEE SHEET A401 FOR STAIRS", 0),
        ("DOOR SCHEDULE", "SEE SHEET A401 FOR DOORS", 0),
        ("DOOR SCHEDULE", "SEE SHEET A602 FOR MORE", 0),
    ],
)
def test_absent_sheets_about_other_things_do_not_excuse_the_sheet_that_is_titled_for_it(title, note, found):
    others = [sheet(f"A20{at}", "ELEVATIONS") for at in range(1, 4)]
    papers = (paper for _, _, paper in (doors(), sheet("A601", title, note), *others))
    assert len(run(linked(*papers)).findings) == found


@pytest.mark.parametrize(("note", "found"), [("SEE DOOR SCHEDULE", 1), ("REMOVE BASE AS SCHEDULED", 0)])
def test_a_demolition_plan_calls_for_a_schedule_only_by_name(note, found):
    assert len(run(whole(sheet("A101", "DEMOLITION PLAN", note))).findings) == found
