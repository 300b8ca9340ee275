import json
from io import BytesIO

import pytest
from PIL import Image

from pipeline.agents.quoting.text_layer import model_quote_verdict
from pipeline.agents.showing import ModelInput, Quoted
from pipeline.agents.tools import SPECS, use_tool


@pytest.fixture
def shown(office_set):
    return ModelInput(office_set)


@pytest.fixture
def use(shown):
    return lambda name, **arguments: use_tool(shown, name, json.dumps(arguments))


def said(result):
    return [(area["sheet"], line[3]) for area in result["areas"] for line in area["lines"]]


def test_a_row_is_found_with_its_headings_however_its_mark_is_spelled(use):
    (area,) = use("search", words="ef 02")["areas"]
    assert (area["part"], area["columns"]) == ("FAN SCHEDULE", "MARK|SERVES|CFM")
    assert [line[3] for line in area["lines"]] == ["EF-2|KITCHEN|600"]


def test_a_search_takes_words_in_any_order_and_form_and_says_when_none_has_all(use):
    assert [sheet for sheet, _ in said(use("search", words="wall flexible duct"))] == ["M601"]
    assert {sheet for sheet, _ in said(use("search", words="duct", sheet="a"))} == {"A501"}
    assert use("search", words="duct zeppelin")["note"].startswith("Nothing has all")


def test_sheets_and_their_parts_are_listed(use):
    assert "M601: SCHEDULES" in use("sheets")["sheets"]
    parts = [part[:2] for part in use("sheets", sheet="m-601")["parts"]]
    assert ["table", "FAN SCHEDULE"] in parts
    assert ["notes", "GENERAL NOTES"] in parts


def test_facts_join_a_marks_row_and_its_tags(use):
    result = use("facts", thing="EF1")
    assert said(result) == [("M601", "EF-1|TOILET|250"), ("M101", "EF-1")]
    assert result["tags_by_sheet"] == {"M101": 1}


def test_a_mark_with_no_row_gives_the_rows_of_its_series(use):
    rows = said(use("facts", thing="EF-9")["no_row_but_its_series_has"])
    assert rows == [("M601", "EF-1|TOILET|250"), ("M601", "EF-2|KITCHEN|600")]
    assert "no_row_but_its_series_has" not in use("facts", thing="EF-1")


def test_a_callout_leads_to_its_views_words_and_picture(use, shown):
    result = use("follow", callout="5/A501")
    assert ("A501", "2x6 FURRING") in said(result)
    assert all(shown.frames[0].box.contains(entry.box) for entry in shown.lines.values())
    assert [look.what for look in shown.looks] == ["Followed the callout to 5 CHASE AT COLUMN on A501"]


@pytest.mark.parametrize(
    ("part", "words", "verdict"),
    [
        ("FAN SCHEDULE", "600", "confirmed"),
        ("FAN SCHEDULE", "KITCHEN|600", "confirmed"),
        ("FAN SCHEDULE", "EF-2|KITCHEN|600", "confirmed"),
        ("FAN SCHEDULE", "EF-2|KITCHEN|650", "corrected"),
        ("FAN SCHEDULE", "650", "corrected"),
        ("general", "DO NOT RUN FLEXIBLE DUCTS", "confirmed"),
        ("general", "RUN FLEXIBLE DUCTS", "corrected"),
    ],
)
def test_what_a_tool_lists_can_be_quoted_and_verified(use, shown, part, words, verdict):
    use("read", sheet="M601", part=part)
    key = next(key for key, entry in shown.lines.items() if "600" in entry.text or "FLEX" in entry.text)
    quote = shown.evidence(Quoted(text=words, lines=[key]))
    assert model_quote_verdict(quote, shown.context.drawings).verdict == verdict


def test_an_overlay_lays_a_turned_plans_walls_on_the_architects(use, shown):
    # The wall at x = 900, and clear floor beside it.
    assert "M101" in use("overlay", sheet="A101", box=[860, 420, 940, 460])["red"]
    picture = Image.open(BytesIO(shown.pictures[0]))
    wall, floor = (
        picture.getpixel((picture.width * share // 100, picture.height // 2)) for share in (50, 20)
    )
    assert (wall[0] > 50 > wall[1], floor) == (True, (255, 255, 255))


def test_a_length_is_measured_by_its_views_scale(use):
    assert use("measure", sheet="A101", points=[500, 400, 680, 400, 680, 490])["length"].startswith("15'-0\"")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("open", '{"path": "/etc/passwd"}'),
        ("read", '{"sheet": "../../etc/passwd"}'),
        ("read", '{"sheet": "set.pdf"}'),
        ("read", '{"sheet": "A101 #0"}'),
        ("read", '{"sheet": "A101", "page": 9}'),
        ("read", '{"sheet": "A101", "part": "no such"}'),
        ("read", "not JSON"),
        ("picture", '{"sheet": "A101", "box": [9, 9, 1, 1]}'),
        ("picture", '{"sheet": "A101", "box": [0, 0, 1e300, NaN]}'),
        ("follow", '{"callout": "9/A501"}'),
        ("overlay", '{"sheet": "M601"}'),
        ("measure", '{"sheet": "M601", "points": [1, 1, 5, 5]}'),
        ("measure", '{"sheet": "A101", "points": [1]}'),
        ("facts", '{"thing": ""}'),
    ],
)
def test_a_bad_call_gets_a_reason_and_shows_nothing(shown, name, arguments):
    assert list(use_tool(shown, name, arguments)) == ["error"]
    assert (shown.lines, shown.frames) == ({}, [])


def test_the_tools_schemas_use_only_what_every_provider_takes():
    words = {word for spec in SPECS for each in spec.parameters["properties"].values() for word in each}
    assert words == {"type", "description", "items"}
