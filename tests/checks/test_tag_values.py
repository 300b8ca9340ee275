"""What is written with a tag or a room, against schedules and other sheets."""

import pytest

from pipeline.checks.tags import room_name, schedule_value
from pipeline.sample import kit
from tests.drawn import linked


def values(label, heading, cell, title="DIFFUSER SCHEDULE", offset=(0, 20)):
    paper = kit.sheet("M101", "MECHANICAL PLAN")
    kit.tag(paper, (400, 400), "SD-1", "hexagon")
    paper.text((400 + offset[0], 400 + offset[1]), label, align="centre")
    rows = [("SD-1", "ACME", cell), ("SD-2", "ACME", cell)]
    kit.table(paper, (900, 200), title, ("MARK", "MANUFACTURER", heading), rows)
    return schedule_value.run(linked(paper)).findings


@pytest.mark.parametrize(
    ("label", "heading", "cell"),
    [
        ("240 CFM", "CFM", "270"),
        ("240", "AIRFLOW", "270 CFM"),
        ("5 TON", "COOLING (MBH)", "48"),
        ('12"x8"', "SIZE", "12X6"),
    ],
)
def test_a_value_that_differs_is_quoted_from_both_sides(label, heading, cell):
    (finding,) = values(label, heading, cell)

    assert [quote.source_text for quote in finding.evidence[:2]] == [label, cell]


@pytest.mark.parametrize("across", [48, -48])
def test_a_value_can_stand_beside_its_tag(across):
    assert len(values("240 CFM", "CFM", "270", offset=(across, 0))) == 1


def wrong_airflows(paper, mark):
    kit.table(paper, (900, 200), "FAN SCHEDULE", ("MARK", "CFM"), [(mark, "270"), ("SF-9", "100")])
    return [finding.evidence[0].source_text for finding in schedule_value.run(linked(paper)).findings]


@pytest.mark.parametrize("series", ["EF", "F"])
def test_a_value_can_stand_level_with_the_middle_of_a_divided_bubble(series):
    paper = kit.sheet("M101", "MECHANICAL PLAN")
    kit.bubble(paper, (400, 400), series, "4")
    paper.text((448, 400), "240 CFM", align="centre")

    assert wrong_airflows(paper, f"{series}-4") == ["240 CFM"]


@pytest.mark.parametrize(
    ("words", "wrong"), [("EXHAUST FAN", ["240 CFM"]), ("EXISTING FAN", []), ("BRANCH TO", [])]
)
def test_a_label_can_name_the_equipment_before_its_mark(words, wrong):
    paper = kit.sheet("M101", "MECHANICAL PLAN")
    paper.text((400, 400), f"{words} EF-4, 240 CFM")

    assert wrong_airflows(paper, "EF-4") == wrong


@pytest.mark.parametrize(
    ("label", "heading", "cell"),
    [
        ("1,200 CFM", "CFM", "1200"),
        ("4 TON", "COOLING (MBH)", "48"),
        ("240 CFM", "MAX CFM", "300"),
        ("240 CFM", "CFM", "200-300"),
        ('6"x12"', "SIZE", "12X6"),
        ("240 CFM", "SIZE", "12X6"),
    ],
)
def test_other_units_limits_and_ranges_are_no_conflict(label, heading, cell):
    assert values(label, heading, cell) == []


def test_a_rooms_airflow_is_held_against_the_column_with_its_initials():
    paper = kit.sheet("M101", "MECHANICAL PLAN")
    for line, text in enumerate(["SA-300 CFM", "RA-300 CFM", "LOBBY"]):
        paper.text((400, 400 + 13 * line), text)
    rows = [("101", "LOBBY", "350 CFM", "300 CFM"), ("102", "OFFICE", "100 CFM", "90 CFM")]
    kit.table(paper, (900, 200), "AIR SCHEDULE", ("ROOM NO.", "ROOM NAME", "SUPPLY AIR", "RETURN AIR"), rows)

    (finding,) = schedule_value.run(linked(paper)).findings

    assert [quote.source_text for quote in finding.evidence[:2]] == ["SA-300 CFM", "350 CFM"]


@pytest.mark.parametrize(
    ("flows", "quoted"),
    [
        ((100, 150), []),
        ((100, 185), [["185 CFM", "150 CFM", "100 CFM"]]),
        # A third office has no row, so its airflow can be anything.
        ((100, 150, 185), []),
    ],
)
def test_rooms_of_one_name_are_held_against_all_their_rows(flows, quoted):
    paper = kit.sheet("M101", "MECHANICAL PLAN")
    for at, flow in enumerate(flows):
        paper.text((300 + 150 * at, 400), f"{flow} CFM")
        paper.text((300 + 150 * at, 413), "OFFICE")
    rows = [("101", "OFFICE", "150 CFM"), ("102", "OFFICE", "100 CFM")]
    kit.table(paper, (900, 200), "AIR SCHEDULE", ("ROOM NO.", "ROOM NAME", "SUPPLY AIR"), rows)

    findings = schedule_value.run(linked(paper)).findings

    assert [[quote.source_text for quote in finding.evidence[:3]] for finding in findings] == quoted


def plan(number, *names, title="FIRST FLOOR PLAN", first=101):
    paper = kit.sheet(number, title)
    for at, name in enumerate(names):
        kit.room(paper, (300 + 200 * at, 400), name, str(first + at))
    return paper


def renamed(*papers):
    return [finding.location for finding in room_name.run(linked(*papers)).findings]


@pytest.mark.parametrize(("one", "other"), [("OFFICE", "STORAGE"), ("MEN", "WOMEN"), ("EXAM 1", "EXAM 2")])
def test_a_room_with_two_names_is_found(one, other):
    assert renamed(plan("A101", "LOBBY", one), plan("E101", "LOBBY", other)) == ["Room 102"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("CONF. RM", "CONFERENCE"), ("MECH", "MECHANICAL ROOM"), ("TOILET", "RESTROOM"), ("Jan.", "JANITOR")],
)
def test_short_forms_and_synonyms_are_one_name(one, other):
    outcome = room_name.run(linked(plan("A101", one), plan("E101", other)))

    assert (outcome.findings, outcome.coverage.examined) == ([], 1)


@pytest.mark.parametrize(("title", "found"), [("ROOM FINISH SCHEDULE", ["Room 102"]), ("DOOR SCHEDULE", [])])
def test_a_finish_schedule_names_rooms_and_a_door_schedule_does_not(title, found):
    paper = kit.sheet("A601", "SCHEDULES")
    rows = [("101", "LOBBY", "TILE"), ("102", "STORAGE", "TILE")]
    kit.table(paper, (200, 200), title, ("NUMBER", "ROOM NAME", "FINISH"), rows)

    assert renamed(plan("A101", "LOBBY", "OFFICE"), paper) == found


def test_demolished_rooms_and_other_storeys_have_their_own_names():
    old = plan("AD101", "STORAGE", title="FIRST FLOOR DEMOLITION PLAN", first=1)
    upstairs = plan("A102", "BEDROOM", title="SECOND FLOOR PLAN", first=1)

    assert renamed(plan("A101", "OFFICE", first=1), old, upstairs) == []


def test_tags_and_rooms_meet_their_rows_in_clusters():
    paper, table = plan("A101", "LOBBY"), kit.sheet("A601", "SCHEDULES")
    kit.tag(paper, (600, 600), "W01", "hexagon")
    rows = [("W1", "3'-0\"", "4'-0\""), ("W2", "2'-0\"", "4'-0\"")]
    kit.table(table, (200, 200), "WINDOW SCHEDULE", ("MARK", "WIDTH", "HEIGHT"), rows)

    clusters = linked(paper, table, plan("E101", "LOBBY")).links.clusters

    assert {"tag:W1", "room:101"} <= {cluster.key for cluster in clusters}
