"""The estimator's list."""

import pytest

from pipeline.facts.scope_notes import scope_notes_of
from pipeline.model.parts.notes import SpecPage
from pipeline.sample import kit
from tests.drawn import read


def noted(*notes, number="A101"):
    paper = kit.sheet(number, "FLOOR PLAN")
    kit.general_notes(paper, (200, 200), notes, width=300)
    return paper


def test_each_kind_is_listed_under_its_trade():
    notes = {
        "STEEL JOISTS SHALL BE DESIGNED BY OTHERS.": ("05", "delegated_design"),
        "LOW ROOF BY OTHERS.": ("07", "by_others"),
        "METAL ROOF NOT IN CONTRACT.": ("07", "not_in_contract"),
        "WINDOW OPENING 4'-0\" V.I.F.": ("08", "verify_in_field"),
        "CARRY AN ALLOWANCE FOR CARPET IN THE LOBBY.": ("09", "allowance"),
        "REFRIGERATOR (N.I.C.)": ("11", "not_in_contract"),
        "CASEWORK IS FURNISHED AND INSTALLED BY OWNER.": ("12", "by_owner"),
        "FIRE ALARM BY OTHERS.": ("28", "by_others"),
        "ADD ALTERNATE #2: ASPHALT AT THE YARD.": ("32", "alternate"),
    }
    found = scope_notes_of(read(noted(*notes)))
    assert [(note.trade, note.kind) for note in found] == list(notes.values())
    assert all(note.text.endswith(text) for note, text in zip(found, notes, strict=True))


def test_an_entry_is_its_sentence_with_every_place_that_has_it():
    note = "PATCH ALL HOLES IN THE WALLS THAT REMAIN. PAINTING OF THE DUCTS AND THEIR HANGERS BY OTHERS."
    [entry] = scope_notes_of(read(noted(note), noted(note, number="A102")))
    assert entry.text == "PAINTING OF THE DUCTS AND THEIR HANGERS BY OTHERS."
    assert entry.sheets == ["A101", "A102"]
    assert all("OTHERS" in place.source_text and "PATCH" not in place.source_text for place in entry.places)


def test_a_row_of_a_schedule_is_an_entry():
    paper = kit.sheet("A601", "SCHEDULES")
    rows = [("E1", "DISHWASHER", "OFCI"), ("E2", "OVEN", "-")]
    kit.table(paper, (300, 300), "EQUIPMENT SCHEDULE", ["MARK", "DESCRIPTION", "REMARKS"], rows)
    [entry] = scope_notes_of(read(paper))
    assert (entry.trade, entry.kind, entry.text) == ("11", "by_owner", "E1 DISHWASHER OFCI")


@pytest.mark.parametrize(
    "note",
    [
        "PROVIDE GFCI OUTLETS AT THE PICNIC AREA.",
        "COLORS SHALL BE AS SELECTED BY THE OWNER.",
        "THE WARRANTY STARTS ON ACCEPTANCE BY OWNER.",
        "NO ALLOWANCE WILL BE MADE FOR FAILURE TO VISIT THE SITE.",
        "STAGGER THE JOINTS IN ALTERNATE COURSES.",
        '"NIC" MEANS THAT THE WORK IS LEFT OUT.',
    ],
)
def test_look_alikes_are_no_entries(note):
    assert scope_notes_of(read(noted(note))) == []


@pytest.mark.parametrize("title", ["ABBREVIATIONS", ""])
def test_a_list_of_abbreviations_gives_no_entries(title):
    paper = kit.sheet("G001", "COVER SHEET")
    rows = [("MAX", "MAXIMUM"), ("NIC", "NOT IN CONTRACT"), ("OFCI", "OWNER FURNISHED, CONTRACTOR INSTALLED")]
    kit.table(paper, (300, 300), title, [], [*rows, ("VIF", "VERIFY IN FIELD")], ruled=False)
    paper.text((1200, 900), "N.I.C. = NOT IN CONTRACT")
    paper.text((1200, 1200), "N.I.C.")
    [entry] = scope_notes_of(read(paper))
    assert [round(place.box.cy, -2) for place in entry.places] == [1200]


def test_a_column_of_a_manual_is_read_across():
    paper = kit.sheet("A901", "HARDWARE")
    for at, row in enumerate(
        [("Hinges", "Steel butts"), ("Cylinder", "by Owner"), ("Closer", "Surface type")]
    ):
        paper.text((200, 300 + 13 * at), row[0])
        paper.text((900, 300 + 13 * at), row[1])
        paper.text((1400, 300 + 13 * at), "US32D")
    drawings = read(paper)
    drawings.sheets[0].spec = SpecPage()
    assert [entry.text for entry in scope_notes_of(drawings)] == ["Cylinder by Owner US32D"]
