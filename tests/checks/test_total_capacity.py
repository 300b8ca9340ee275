from itertools import pairwise

import pytest

from pipeline.checks.totals.total_capacity import run
from pipeline.sample import kit
from tests.checks.test_total_sum import panel
from tests.drawn import read

HEAVY = (9000,) * 6


def air(units, outlets, *, flow="CFM", title="FURNACE SCHEDULE", note=""):
    paper = kit.sheet("M601", "SCHEDULES")
    if units:
        kit.table(paper, (200, 200), title, ("MARK", "MANUFACTURER", "SUPPLY CFM"), units)
    kit.table(paper, (200, 500), "DIFFUSER AND GRILLE SCHEDULE", ("MARK", "SERVICE", "SYSTEM", flow), outlets)
    if note:
        kit.paragraph(paper, (1200, 200), note, 400)
    return paper


def outlets(*flows, system=""):
    return [
        *((f"S-{n}", "SUPPLY", system, cfm) for n, cfm in enumerate(flows, 1)),
        ("R-1", "RETURN", system, "900"),
    ]


def found(*papers):
    return run(read(*papers)).findings


def test_outlets_over_the_only_unit_show_their_sum():
    [finding] = found(air([("F-1", "ACME", "1000")], outlets("400", "450", "350")))

    assert finding.title == "Furnace F-1 is rated 1,000 CFM and has 1,200 CFM of supply outlets"
    assert "400 + 450 + 350 = 1,200 CFM" in finding.description


def test_a_unit_that_is_described_in_a_note():
    note = "F-1 GAS FURNACE, UPFLOW, WITH A FILTER RACK. AIRFLOW 1000 CFM AT 0.5 IN. ESP."

    assert len(found(air([], outlets("400", "450", "350"), note=note))) == 1


def test_outlets_go_with_the_unit_that_their_row_names():
    units = [("F-1", "ACME", "2000"), ("F-2", "ACME", "600")]
    rows = [
        *outlets("900", "900", system="F-1"),
        ("S-8", "SUPPLY", "F-2", "400"),
        ("S-9", "SUPPLY", "F-2", "400"),
    ]

    assert [finding.title[:11] for finding in found(air(units, rows))] == ["Furnace F-2"]


@pytest.mark.parametrize(
    "paper",
    [
        air([("F-1", "ACME", "1000")], outlets("400", "450", "230")),
        air([("F-1", "ACME", "1000"), ("F-2", "ACME", "-")], outlets("400", "450", "350")),
        air([("F-1", "ACME", "1000")], outlets("400", "450", "350"), flow="MAX CFM"),
        air([("AHU-1", "ACME", "1000")], outlets("400", "450", "350"), title="VAV AIR HANDLER SCHEDULE"),
    ],
    ids=["within balancing", "a second unit", "types", "variable volume"],
)
def test_air_that_proves_nothing(paper):
    assert found(paper) == []


def plan(*tags, number="M101", title="FIRST FLOOR PLAN", note=""):
    paper = kit.sheet(number, "MECHANICAL PLAN")
    for start, end in pairwise([(200, 200), (1200, 200), (1200, 800), (200, 800), (200, 200)]):
        kit.wall(paper, start, end)
    for at, (mark, flow) in enumerate(tags):
        kit.tag(paper, (300 + 150 * at, 400), mark, "hexagon")
        paper.text((300 + 150 * at, 418), flow, align="centre")
    if note:
        paper.text((300, 600), note)
    kit.view_title(paper, (220, 880), "1", title)
    return paper


ONE, TWO = [("F-1", "ACME", "1000")], [("F-1", "ACME", "1000"), ("F-2", "ACME", "3000")]
TAGS = ("S-1", "400 CFM"), ("S-1", "450"), ("R-1", "900 CFM")


def types(units, system=""):
    return air(units, outlets("500", system=system), flow="MAX CFM")


@pytest.mark.parametrize("schedules", [types(ONE), types(TWO, "F-1")], ids=["only unit", "named unit"])
def test_supply_airflows_on_the_plans_of_two_storeys(schedules):
    upper = plan(("S-1", "350 CFM"), number="M102", title="SECOND FLOOR PLAN")

    result = run(read(schedules, plan(*TAGS), upper))

    [finding] = result.findings
    assert "on the plans with 400 + 450 + 350 = 1,200 CFM" in finding.description
    assert result.coverage.status == "ran"


@pytest.mark.parametrize(
    ("units", "second"),
    [
        (TWO, {"title": "SECOND FLOOR PLAN"}),
        (ONE, {"title": "ENLARGED FIRST FLOOR PLAN"}),
        (ONE, {"title": "SECOND FLOOR DEMOLITION PLAN"}),
        (ONE, {"title": "SECOND FLOOR PLAN", "note": "CONNECT TO EXISTING SUPPLY DUCT"}),
    ],
    ids=["two units", "the same floor", "demolition", "an older system"],
)
def test_airflows_on_plans_that_are_not_added_are_named_in_coverage(units, second):
    result = run(read(types(units), plan(*TAGS), plan(("S-1", "350 CFM"), number="M102", **second)))

    assert result.findings == []
    assert "M102 were not added up" in result.coverage.reason


def test_a_panels_demand_over_its_main():
    [finding] = found(panel("TOTAL DEMAND LOAD: 45000 VA", loads=HEAVY))

    assert finding.title == "Panel LP1 is rated 100 A and has a demand of 125 A"


@pytest.mark.parametrize(
    ("totals", "loads", "count"),
    [(["TOTAL DEMAND LOAD: 34.0 KVA"], HEAVY, 0), ([], (7000,) * 6, 0), ([], (11000,) * 6, 1)],
)
def test_demand_factors_are_no_conflict(totals, loads, count):
    result = run(read(panel(*totals, loads=loads)))

    assert (len(result.findings), result.coverage.examined) == (count, 1)


def test_a_panel_with_no_rating_is_named_in_coverage():
    assert "panel LP1" in run(read(panel(head=()))).coverage.reason


@pytest.mark.parametrize(("rating", "count"), [("3.0A", 0), ("1.5A", 1)])
def test_a_tables_total_over_the_rating_in_its_head(rating, count):
    paper = kit.sheet("FA601", "CALCULATIONS")
    rows = [
        ("001", "HORN", "0.75A"),
        ("002", "STROBE", "0.60A"),
        ("003", "HORN", "0.75A"),
        ("TOTAL", "", "2.10A"),
    ]
    title = f"NAC1 CAPACITY: {rating}"
    kit.table(paper, (200, 200), title, ("DEVICE", "DESCRIPTION", "CURRENT"), rows, widths=(90, 200, 90))

    assert len(found(paper)) == count
