import pytest

from pipeline.report.rfi_groups import Candidate, joined_subject, propose_groups, room_of
from tests.review.factories import make_finding


def groups(*findings, consultants=None):
    whose = consultants or ["Architectural"] * len(findings)
    return [group.members for group in propose_groups(dict(enumerate(map(Candidate, findings, whose))))]


def asking(question, sheet="A601", **fields):
    return make_finding(question=question, sheets=(sheet,), **fields)


def in_room(location, **fields):
    return make_finding(**{"location": location, "model": "a model", "title": "It clashes"} | fields)


def test_one_rule_asking_the_same_about_one_sheet_is_one_cause():
    rows = [asking(f"Which row applies to {mark}?") for mark in ("101", "102.B and 103")]
    elsewhere, other = asking("Which row applies to 9?", "A602"), asking("How high is 101?")
    assert groups(rows[0], elsewhere, other, rows[1], asking("Which row applies to 7?", check="x")) == [
        (0, 3)
    ]
    assert groups(*rows, consultants=["Architectural", "Structural"]) == []


def test_the_very_same_question_between_two_disciplines_needs_no_common_sheet():
    def on_two_floors(*disciplines):
        return [asking("Which layout is current?", sheet, disciplines=disciplines) for sheet in ("M1", "M2")]

    assert groups(*on_two_floors("Architectural", "Mechanical")) == [(0, 1)]
    assert groups(*on_two_floors("Mechanical")) == []


def test_one_room_is_a_group_only_for_one_consultant():
    found = [in_room("OFFICE 104, north wall"), in_room("2/A101, room 104"), in_room("Office 105")]
    assert groups(*found) == [(0, 1)]
    assert groups(*found, consultants=["Mechanical", "Plumbing", "Mechanical"]) == []
    assert joined_subject(found[:2], ["One", "Two"]) == "OFFICE 104: 2 questions"
    assert joined_subject(found, ["One.", "Two", "Three"]) == "One, and 2 related items"


@pytest.mark.parametrize(
    "location",
    ["Door 104", "IBC 1026", "Offices 103 and 104", "Hall 101 by Office 104", "See A101", "Rev 104.25"],
)
def test_what_is_not_one_room(location):
    assert room_of(in_room(location, sheets=("A101",))) == ""
