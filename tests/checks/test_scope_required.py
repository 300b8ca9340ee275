"""Rows of a checklist, built in and a firm's own."""

import pytest

from pipeline.checks.scope.scope_required import built_in_rows, run
from pipeline.intake.checklist import parse_checklist
from pipeline.model.geometry import Box
from pipeline.model.sheet import NOT_MADE_OUT, PHOTOGRAPH, Unread
from pipeline.model.stated_facts import StatedFacts
from pipeline.sample import kit
from tests.drawn import linked

TITLES = {
    "A101": "FLOOR PLAN",
    "S001": "GENERAL NOTES",
    "S101": "FRAMING PLAN",
    "M001": "HVAC NOTES",
    "M101": "HVAC PLAN",
}


def papers(titles=TITLES, left_out=(), **words):
    """A cover that lists them all, and each sheet with its words."""
    drawn = {number: kit.sheet(number, title) for number, title in {"G001": "COVER", **titles}.items()}
    kit.sheet_index(drawn["G001"], (200, 200), [("G001", "COVER"), *titles.items()])
    for number, said in words.items():
        for at, text in enumerate([said] if isinstance(said, str) else said):
            drawn[number].text((900, 300 + 120 * at), text, size=9)
    return {number: paper for number, paper in drawn.items() if number not in left_out}


def rows(text):
    return parse_checklist(text.encode(), "ours.csv").rows


def result(checklist="", use="commercial", **drawn):
    config = {"checklist": rows(checklist) if checklist else (), "stated": StatedFacts(use=use)}
    return run(linked(*papers(**drawn).values(), **config))


def ended(checklist, **drawn):
    return result(checklist, **drawn).checklist[0]


def quotes(thing):
    return [(quote.sheet, quote.source_text) for quote in thing.evidence]


def test_a_sleeping_occupancy_with_no_word_of_sprinklers():
    [finding] = result(A101="GUEST ROOM").findings
    assert (finding.title, finding.severity) == ("Missing: Sprinklers in a sleeping occupancy", "high")
    assert quotes(finding) == [("A101", "GUEST ROOM")]
    assert "Searched: A101, G001, M001, M101, S001 and S101." in finding.description


def test_a_house_needs_none():
    assert result(use="house", A101="BEDROOM").findings == []


@pytest.mark.parametrize(
    "words", ["FULLY SPRINKLERED", "SPRINKLERS PER NFPA 13R", "NO STORAGE AT SPRINKLER RISER"]
)
def test_a_word_of_sprinklers_meets_it(words):
    checked = result(A101="BEDROOM", G001=words)
    assert (checked.findings, checked.checklist[0].status) == ([], "met")
    assert quotes(checked.checklist[0]) == [("G001", words)]


@pytest.mark.parametrize(
    "words", ["NOT SPRINKLERED", "NON-SPRINKLERED", "SPRINKLERED: NO", "SPRINKLER SYSTEM IS NOT REQUIRED"]
)
def test_a_denial_meets_nothing_and_is_quoted(words):
    [finding] = result(A101="BEDROOM", G001=words).findings
    assert quotes(finding) == [("A101", "BEDROOM"), ("G001", words)]


@pytest.mark.parametrize(
    ("heading", "left", "right", "findings"),
    [
        ("CODE DATA", "SPRINKLERED", "NO", 1),
        ("CODE DATA", "SPRINKLERED", "YES", 0),
        ("ABBREVIATIONS", "SPKLR", "SPRINKLER", 1),
    ],
)
def test_what_stands_beside_the_word_decides(heading, left, right, findings):
    drawn = papers(A101="BEDROOM")
    drawn["G001"].text((900, 270), heading, size=14)
    drawn["G001"].text((900, 300), left, size=9)
    drawn["G001"].text((1050, 300), right, size=9)
    assert len(run(linked(*drawn.values(), stated=StatedFacts(use="commercial"))).findings) == findings


def test_an_absent_sheet_proves_nothing():
    checked = result(A101="BEDROOM", left_out=["M101"])
    assert (checked.findings, checked.coverage.status) == ([], "partial")
    assert checked.checklist[0].status == "not_checked"
    assert checked.checklist[0].reason.endswith("but the set lacks M101.")


def test_an_unread_sheet_proves_nothing():
    drawings = linked(*papers().values(), checklist=rows("Must appear\nwarranty"))
    drawings.find("M101")[0].unread.append(Unread("A scan."))
    assert run(drawings).checklist[0].reason.endswith("but not all of M101 could be read.")


@pytest.mark.parametrize(
    ("title", "words", "status"),
    [
        ("HVAC PLAN", "DEMOLISH VENTS AND OUTSIDE AIR INTAKES", "not_met"),
        ("HVAC PLAN", "INTAKE HOOD TO BE REMOVED", "not_met"),
        ("HVAC PLAN", "NEW INTAKE (N.I.C.)", "not_met"),
        ("HVAC PLAN", "REMOVE AND REPLACE INTAKE", "met"),
        ("HVAC PLAN", "REMOVE DEBRIS FROM INTAKE", "met"),
        ("HVAC PLAN", "(E) INTAKE", "met"),
        ("HVAC DEMOLITION PLAN", "(E) INTAKE", "not_met"),
        ("HVAC DEMOLITION PLAN", "INTAKE TO REMAIN", "met"),
    ],
)
def test_work_that_is_removed_or_left_out_meets_no_row(title, words, status):
    outcome = ended("Must appear,Where\nintake,mechanical", titles={"M101": title}, M101=words)
    assert (outcome.status, quotes(outcome)) == (status, [("M101", words)])


def test_a_row_that_asks_about_removal_is_met_by_it():
    assert ended("Must appear,Where\nasbestos,A101", A101="REMOVE ASBESTOS TILE").status == "met"


def test_a_picture_stops_a_row_only_where_it_could_hold_the_answer():
    def ended_with(number, *parts):
        drawn = papers(titles={"M001": "HVAC NOTES", "M101": "HVAC PLAN"})
        drawings = linked(*drawn.values(), checklist=rows("Must appear,Where\ncurb,mechanical plans"))
        drawings.find(number)[0].unread += parts
        return run(drawings).checklist[0]

    first, second, third = (Box(x, 100, x + 300, 400) for x in (100, 500, 900))
    photos, pale = (Unread(PHOTOGRAPH, first), Unread(PHOTOGRAPH, second)), Unread(NOT_MADE_OUT, third)
    among = ended_with("M101", *photos, pale)
    assert among.status == "not_met"
    assert among.reason.endswith("The photographs on M101 were not searched.")
    assert ended_with("M101", pale).status == "not_checked"
    assert ended_with("M101", Unread(PHOTOGRAPH, Box(0, 0, 2000, 1500))).status == "not_checked"
    assert ended_with("M001", pale).status == "not_met"
    assert ended_with("M001", Unread("A scan.")).status == "not_checked"


def test_light_fixtures_with_no_electrical_sheets():
    [finding] = result(A101="WALL SCONCE").findings
    assert finding.title == "Missing: Electrical sheets for the light fixtures"
    assert result(A101="WALL SCONCE", titles=TITLES | {"E101": "FIRST FLOOR"}).findings == []
    assert result(A101="EXISTING WALL SCONCE").findings == []


def test_one_consultants_package_lacks_no_other_trade():
    assert result(A101="WALL SCONCE", titles={"A101": "FLOOR PLAN", "A201": "ELEVATIONS"}).findings == []


def test_what_the_notes_name_must_be_on_the_plans():
    assert len(result(S001="WOOD SHEAR WALLS").findings) == 1
    assert result(S001="WOOD SHEAR WALLS", S101="SW2").findings == []


def test_what_must_not_appear_is_quoted_with_what_forbids_it():
    [finding] = result(M001="GAS FURNACE, 96% AFUE", M101='TYPE "B" VENT FROM FURNACE').findings
    assert quotes(finding) == [("M101", 'TYPE "B" VENT FROM FURNACE'), ("M001", "GAS FURNACE, 96% AFUE")]
    assert result(M001="GAS FURNACE, 80% AFUE", M101='TYPE "B" VENT FROM FURNACE').findings == []


@pytest.mark.parametrize(
    ("typed", "drawn", "status"),
    [
        ("grab bars", "GRAB-BAR", "not_met"),
        ("TBD", "COLOR T.B.D.", "not_met"),
        ("R-1", "R-19 BATTS", "met"),
        ("ACM", "ACME BRICK", "met"),
        ("asbestos", "ASBESTOS-FREE TILE", "met"),
        ("PVC", "PVC PIPE SHALL NOT BE USED", "met"),
        ("PVC", "DO NOT PAINT PVC", "not_met"),
        ("6' fence", '6" FENCE', "met"),
        ("f’c", "F'C = 3000", "not_met"),
        ("T.*D", "TO BE DETERMINED", "met"),
        ("(a+)+$ [x", "(A+)+$ [X", "not_met"),
        ("roof + warranty", "WARRANTY FOR THE ROOF", "not_met"),
        ("roof + warranty", "PATCH THE ROOF. GIVE A WARRANTY.", "met"),
    ],
)
def test_a_cell_is_words_and_no_pattern(typed, drawn, status):
    assert ended(f"Name,Must not appear\nRow,{typed}", A101=drawn).status == status


@pytest.mark.parametrize(
    ("where", "status"),
    [
        ("", "met"),
        ("Mechanical sheets", "met"),
        ("mechanical plans", "not_met"),
        ("HVAC notes", "met"),
        ("M-001", "met"),
        ("sheet A101", "not_met"),
        ("S", "not_met"),
        ("M0*", "met"),
        ("structural or plumbing", "not_met"),
        ("plumbing", "not_checked"),
        ("A999", "not_checked"),
        ("mechancial", "not_checked"),
        ("specification", "not_checked"),
    ],
)
def test_where(where, status):
    assert ended(f"Must appear,Where\ncurb,{where}", M001="ROOF CURB").status == status


def test_a_title_makes_no_sheet_another_trades():
    drawn = {"titles": {"S101": "MECHANICAL YARD PLAN", "A001": "LIFE SAFETY PLAN"}, "A001": "EXIT"}
    assert ended("Must appear,Where\ncurb,mechanical", **drawn).status == "not_checked"
    assert ended("Must appear,Where\nexit,life safety", **drawn).status == "met"


def test_a_row_that_always_applies_quotes_a_sheet_that_was_searched():
    [finding] = result("Name,Must appear,Where,Severity\nSoils,soil report,structural,low").findings
    assert (finding.severity, quotes(finding)[0]) == ("low", ("S001", "S001"))


def test_when_a_row_does_not_apply():
    row = "When,Must appear,Unless,Building\npool,fence,pool by others,{}"
    assert ended(row.format(""), A101="DECK").status == "not_applicable"
    assert ended(row.format(""), A101="POOL", G001="POOL BY OTHERS").status == "not_applicable"
    assert ended(row.format("house"), A101="POOL").status == "not_applicable"
    assert ended(row.format("R"), A101="POOL").status == "not_checked"
    assert ended(row.format("R"), A101="POOL", G001="OCCUPANCY: R-2").status == "not_met"


def test_a_firms_row_replaces_the_built_in_one_of_its_name():
    checked = result("Name,Must appear,Severity\nSPRINKLERS in a sleeping occupancy,,off", A101="BEDROOM")
    assert (checked.findings, len(checked.checklist)) == ([], len(built_in_rows()))


def test_a_row_in_free_words_is_left_to_a_model():
    outcome = ended("In words\nEvery valve can be reached.")
    assert (outcome.status, outcome.fingerprints) == ("not_checked", ())
