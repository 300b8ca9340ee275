"""Scales by vote, the checks that measure, and their evidence."""

from dataclasses import replace
from itertools import accumulate, pairwise

import pytest

from pipeline.agents.quoting.text_layer import looked_up
from pipeline.checks.datums import grid_spacing
from pipeline.checks.geometry import dimension_scale, dimension_sum, door_drawn
from pipeline.checks.measuring import measure_again, measured
from pipeline.model.finding import Evidence
from pipeline.model.parts.plans import Matrix
from pipeline.plans.floors import FloorPlan
from pipeline.plans.frames import Frames, PlacedPlan
from pipeline.sample import kit
from pipeline.sample.sheets.office import feet
from tests.drawn import linked, read, read_one

QUARTER, EIGHTH = '1/4" = 1\'-0"', '1/8" = 1\'-0"'
BAYS = (10, 12, 8, 14, 6)


def plan(*, said=None, note=QUARTER, foot=18, bays=BAYS, overall=None, word=feet, paper=None, left=300):
    """`said` replaces the text of some bays. `foot` is points to the unit of `bays`."""
    paper = paper or kit.sheet("A101", "FLOOR PLAN")
    stops = [left + foot * at for at in (0, *accumulate(bays))] if bays else [left, left + 400]
    paper.rectangle(kit.Viewport(paper, (0, 0), 1).box(left, 415, stops[-1], 800))
    for at, (bay, (west, east)) in enumerate(zip(bays, pairwise(stops), strict=False)):
        kit.dimension(paper, (west, 400), (east, 400), (said or {}).get(at, word(bay)))
    if overall:
        kit.dimension(paper, (left, 370), (stops[-1], 370), overall)
    kit.view_title(paper, (left, 860), str(left // 100), "FLOOR PLAN", note)
    return paper


def millimetres(metres):
    return str(round(metres * 1000))


def found(check, *papers, **config):
    return check.CHECK.run(linked(*papers, **config)).findings


def ratios(sheet):
    return [view.inches and round(view.inches * 72, 1) for view in sheet.views]


@pytest.mark.parametrize(
    ("paper", "ratio"),
    [
        (plan(), 48),
        (plan(note=EIGHTH), 48),
        (plan(note=EIGHTH, bays=()), 96),
        (plan(note="NTS"), None),
        (plan(note="1:100", foot=72 / 1.27, bays=(3.6, 0.9, 4.2, 2.4), word=millimetres), 50),
    ],
)
def test_a_view_takes_the_scale_of_its_dimensions_and_then_of_its_note(paper, ratio):
    sheet = read_one(paper)
    assert ratios(sheet) == [ratio]
    assert sheet.plans[0].scale == sheet.views[0].inches


def test_a_half_size_print_corrects_the_notes_of_its_other_pages():
    halved = plan(foot=9, paper=plan(foot=9), left=1000)
    drawings = read(halved, plan(note=EIGHTH, bays=(), paper=kit.sheet("M101", "MECHANICAL PLAN")))
    assert [ratios(sheet) for sheet in drawings.sheets] == [[96, 96], [192]]
    assert round(drawings.sheets[1].plans[0].scale * 72) == 192


def test_one_wrong_note_on_a_full_size_page_changes_no_other_view():
    assert sorted(ratios(read_one(plan(bays=(), left=1000, paper=plan(foot=9))))) == [48, 96]


def test_a_view_without_a_note_takes_the_scale_of_its_bar():
    paper = plan(note=None, bays=())
    for at in (0, 4, 8, 16):
        paper.text((560 + 9 * at, 885), f"{at}'" if at else "0", align="centre")
    assert ratios(read_one(paper)) == [96]


def test_a_figure_that_is_not_the_drawn_length_shows_what_was_measured():
    drawings = linked(plan(said={1: "12'-8\""}))
    (finding,) = dimension_scale.CHECK.run(drawings).findings
    (quote,) = finding.evidence
    assert (quote.source_text, quote.measured.value) == ("12'-8\"", "12'-0\"")
    assert quote.measured.points == ((480, 400), (696, 400))
    assert [said.verdict for said in looked_up(finding, drawings)] == ["confirmed"]


def test_millimetres_are_measured_too():
    paper = plan(
        note="1:50", foot=72 / 1.27, bays=(3.6, 0.9, 4.2, 2.4, 3), word=millimetres, said={2: "4500"}
    )
    (finding,) = found(dimension_scale, paper)
    assert finding.evidence[0].measured.value == "4200 mm"


def qualified():
    paper = plan(said={1: "13'-0\""})
    paper.text((588, 408), "MIN.", align="centre")
    return paper


@pytest.mark.parametrize(
    "paper",
    [
        plan(),
        plan(foot=9),
        plan(said={1: "12'-1 1/2\""}),
        plan(said={1: "13'-0\" TYP"}),
        qualified(),
        plan(said={1: "13'-0\""}, note="NTS"),
        plan(said={0: "9'-0\"", 1: "13'-0\"", 3: "17'-0\""}),
    ],
    ids=["right", "half size", "overridden", "typical", "a limit", "not to scale", "a sketch"],
)
def test_look_alikes_of_a_wrong_figure_are_quiet(paper):
    assert found(dimension_scale, paper) == []


def with_detail(*figures, title=None):
    """Beside the plan stands a detail with no scale. Each figure is its feet, and the points of its line."""
    paper = plan()
    for at, (said, points) in enumerate(figures):
        kit.dimension(paper, (1400, 400 + 60 * at), (1400 + points, 400 + 60 * at), feet(said))
    if title:
        paper.rectangle(kit.Viewport(paper, (0, 0), 1).box(1400, 415, 1700, 800))
        kit.view_title(paper, (1400, 860), "9", title, None)
    return paper


def test_neighbours_that_are_off_by_one_ratio_are_at_their_own_scale():
    assert found(dimension_scale, with_detail((6, 81), (9, 123))) == []
    assert len(found(dimension_scale, with_detail((6, 81), (9, 162)))) == 1


def test_a_figure_is_not_held_to_the_scale_of_another_view():
    assert found(dimension_scale, with_detail((6, 81), title="AIR CHAMBER DETAIL")) == []


def test_two_figures_of_a_string_that_are_off_by_one_ratio_are_both_wrong():
    paper = plan(bays=(10, 12, 8, 14, 6, 9, 7, 11), said={1: "15'-0\"", 2: "10'-0\""})
    assert len(found(dimension_scale, paper)) == 2


def test_a_string_that_misses_its_overall_is_one_finding_that_names_the_wrong_figure():
    paper = plan(said={1: "12'-8\""}, overall="50'-0\"")
    (finding,) = found(dimension_sum, paper)
    assert "adds up to 50'-8\"" in finding.title
    assert (finding.evidence[0].source_text, finding.evidence[0].role) == ("12'-8\"", "not to scale")
    assert found(dimension_scale, paper) == []
    assert len(found(dimension_scale, paper, skipped_checks=("dimension.sum",))) == 1


def test_a_string_must_add_up_where_nothing_is_to_scale():
    assert len(found(dimension_sum, plan(bays=(10, 12), overall="23'-0\"", note="NTS"))) == 1
    assert found(dimension_sum, plan(bays=(10, 12), overall="22'-0\"", note="NTS")) == []


def test_centimetres_among_metres_are_no_wrong_sum():
    metres = {"note": "1:50", "foot": 72 / 1.27, "word": lambda bay: f"{bay:.2f}".replace(".", ",")}
    paper = plan(bays=(3.6, 0.9, 4.2, 2.4), said={1: "90"}, overall="11,10", **metres)
    assert found(dimension_sum, paper) == found(dimension_scale, paper) == []


def test_figures_that_were_each_rounded_need_not_add_up():
    assert found(dimension_sum, plan(bays=(10.035,) * 5, overall="50'-2\"")) == []


def test_what_the_grid_check_reports_is_not_reported_again():
    paper = plan(said={1: "12'-8\""}, overall="50'-0\"")
    for label, at in zip("123456", (0, *accumulate(BAYS)), strict=True):
        kit.grid(paper, (300 + 18 * at, 310), (300 + 18 * at, 810), label)
    assert [len(found(check, paper)) for check in (grid_spacing, dimension_sum, dimension_scale)] == [1, 0, 0]


def test_one_distance_with_two_values_on_two_plans():
    drawings = linked(plan(), plan(said={1: "12'-2\""}, paper=kit.sheet("S101", "FRAMING PLAN"), left=500))
    assert dimension_sum.CHECK.run(drawings).findings == []
    placed = [
        PlacedPlan(FloorPlan(sheet, 0, "1"), "1", Matrix(2 / 3, 0, 0, 2 / 3, -left * 2 / 3), None)
        for sheet, left in zip(drawings.sheets, (300, 500), strict=True)
    ]
    (finding,) = dimension_sum.CHECK.run(replace(drawings, fetch_frames=lambda: Frames(placed))).findings
    assert {(q.sheet, q.source_text) for q in finding.evidence} == {("A101", "12'-0\""), ("S101", "12'-2\"")}


@pytest.mark.parametrize("length", [0.01, 100])
def test_a_dimension_of_zero_is_found_and_an_elevation_of_zero_is_not(length):
    paper = plan()
    paper.text((700, 600), "0'-0\"")
    assert found(dimension_sum, paper) == []
    kit.dimension(paper, (500, 700), (500 + length, 700), "0'-0\"")
    (finding,) = found(dimension_sum, paper)
    assert len(finding.evidence) == 1


def doors(marks, widths=(3, 3, 2.5)):
    paper = plan()
    for at, (mark, width) in enumerate(zip(marks, widths, strict=False)):
        kit.door(paper, (400 + 220 * at, 650), 18 * width, mark=mark)
    return paper


def schedule(*widths, remark=""):
    paper = kit.sheet("A601", "SCHEDULES")
    rows = [(f"10{at + 1}", width, "7'-0\"", remark * (at == 2)) for at, width in enumerate(widths)]
    kit.table(paper, (200, 200), "DOOR SCHEDULE", ("MARK", "WIDTH", "HEIGHT", "REMARKS"), rows)
    return paper


MARKS, THREE = ("101", "102", "103"), "3'-0\""


def test_a_swing_that_is_not_its_scheduled_width():
    drawings = linked(doors(MARKS), schedule(THREE, THREE, THREE))
    result = door_drawn.CHECK.run(drawings)
    (finding,) = result.findings
    assert (finding.title, result.coverage.examined) == (
        "Door 103 is scheduled 3'-0\" but drawn 2'-6\" wide on A101",
        3,
    )
    assert [quote.is_linework for quote in finding.evidence] == [False, True, False]
    assert {said.verdict for said in looked_up(finding, drawings)} == {"confirmed"}


def test_a_size_tag_gives_the_width():
    (finding,) = found(door_drawn, doors(("3068", "3068", "3068")))
    assert "tagged 3068 but drawn 2'-6\"" in finding.title
    assert found(door_drawn, doors(("3068", "3068", "2668"))) == []


@pytest.mark.parametrize("width", [THREE, "6'-0\""])
def test_a_pair_may_be_scheduled_by_the_leaf_or_whole(width):
    paper = doors(MARKS, (3, 3, 3))
    kit.door(paper, (840 + 108, 650), 54, closed=180, swing=-90)
    result = door_drawn.CHECK.run(linked(paper, schedule(THREE, THREE, width)))
    assert (result.findings, result.coverage.examined) == ([], 3)


def test_a_sliding_door_and_a_plan_where_most_doors_differ_are_quiet():
    assert found(door_drawn, doors(MARKS), schedule(THREE, THREE, THREE, remark="SLIDING")) == []
    assert found(door_drawn, doors(MARKS, (2.5, 2.5, 2.5)), schedule(THREE, THREE, THREE)) == []


def test_linework_is_measured_again_from_the_sheet():
    (finding,) = found(door_drawn, doors(MARKS), schedule(THREE, THREE, THREE))
    cited = finding.evidence[1].measured
    wider, gone = (measure_again(cited, read_one(doors(MARKS, widths))) for widths in ((3, 3, 3), (3, 3)))
    assert (wider.verdict, wider.actual_text, gone.verdict) == ("corrected", THREE, "not_found")
    assert measure_again(measured("cloud", cited.points), read_one(plan())).verdict == "unchecked"


def test_evidence_without_a_measurement_is_stored_without_the_field():
    (finding,) = found(door_drawn, doors(MARKS), schedule(THREE, THREE, THREE))
    stored = [quote.model_dump(mode="json") for quote in finding.evidence]
    assert ["measured" in quote for quote in stored] == [False, True, False]
    assert tuple(map(Evidence.model_validate, stored)) == finding.evidence
