"""States, replies and groups, from annotations built by hand."""

import pytest

from pipeline.model.geometry import Box
from pipeline.pdf.annotations import Annotation, DrawnPage
from review.amend.markups.own_marks import own_marks
from review.amend.markups.threads import threads_of
from review.sheets.pages import JobSheet
from tests.review.factories import make_analysis

RECT = Box(100, 100, 200, 150)
SHEET = JobSheet(1, 1, "", make_analysis().report.sheet_index[0])


def note(number, subtype="Text", rect=RECT, author="Ann", **fields):
    return Annotation(number, number, subtype, rect, author=author, **fields)


def state(number, name, parent=1, model="Review", **fields):
    return note(number, state=name, parent=parent, model=model, **fields)


def marks(*annotations, drawn=()):
    page = DrawnPage((1, 0, 0, 1, 0, 0), list(drawn))
    return list(own_marks(list(threads_of(annotations)), SHEET, page, "checked.pdf"))


@pytest.mark.parametrize(
    ("states", "standing"),
    [
        ([state(2, "Accepted", created=9), state(3, "Rejected", parent=2, created=1)], ["Rejected"]),
        ([state(2, "Accepted"), state(3, "None", parent=2)], ["None"]),
        ([state(2, "Accepted"), state(3, "Rejected")], ["Rejected"]),
        ([state(2, "Accepted", modified=9), state(3, "Rejected", author="Bo", modified=1)], ["Accepted"]),
        ([state(2, "Accepted"), state(3, "Rejected", author="Bo")], ["Accepted", "Rejected"]),
        ([state(2, "Accepted"), state(3, "Marked", parent=2, model="Marked")], ["Accepted"]),
        ([state(2, "Accepted", model="Migration")], []),
        ([state(2, "Accepted", model="")], ["Accepted"]),
        ([note(2, parent=1, text="No."), state(3, "Rejected", parent=2)], ["Rejected"]),
        ([note(2, parent=1, text="No."), state(3, "Accepted", parent=2, author="Bo")], []),
        ([note(2, "FreeText", parent=1, grouped=True, author="Us"), state(3, "Accepted", 2)], ["Accepted"]),
        ([state(2, "Accepted", parent=3), state(3, "Rejected", parent=2), state(4, "Accepted", 77)], []),
    ],
)
def test_the_latest_review_state_stands(states, standing):
    [thread] = threads_of([note(1, "Square"), *states])
    assert [one.state for one in thread.states] == standing


@pytest.mark.parametrize(("text", "kept"), [("Rejected set by Ann", 0), ("rejected", 0), ("See 5/A501", 1)])
def test_a_states_own_text_is_a_reply_only_if_a_person_wrote_it(text, kept):
    [thread] = threads_of([note(1, "Square"), state(2, "Rejected", text=text)])
    assert len(thread.replies) == kept


@pytest.mark.parametrize("link", [{"parent": 1, "grouped": True}, {"tip": (200, 120)}])
def test_a_cloud_with_its_callout_and_replies_is_one_mark(link):
    callout = note(2, "FreeText", Box(300, 300, 400, 320), text="Too low", **link)
    [mark] = marks(note(1, "Polygon", cloudy=True), callout, note(3, parent=2, text="Agreed", author="Bo"))
    assert (mark.kind, mark.text, mark.boxes, mark.no_finding) == ("cloud", "Too low", (RECT,), "")
    assert [reply.text for reply in mark.replies] == ["Agreed"]


def test_a_callout_alone_is_about_what_it_points_at():
    [mark] = marks(note(1, "FreeText", text="Too low", tip=(500, 400)))
    assert [(box.cx, box.cy) for box in mark.boxes] == [(500, 400)]


@pytest.mark.parametrize(
    "annotations",
    [
        [note(1, "Polygon", text="120 sf", measures=True)],
        [note(1, "Stamp", text="Reviewed")],
        [note(1, "Highlight")],
        [note(1, "Square", hidden=True)],
        [note(1, "Square"), state(2, "Cancelled")],
    ],
)
def test_what_is_no_finding_says_why(annotations):
    [mark] = marks(*annotations)
    assert mark.no_finding


def test_the_drawings_own_comment_is_known_though_renamed_but_not_by_its_name_alone():
    drawn = [note(9, "Square", name="A0", text="Revised")]
    assert not marks(note(1, "Square", name="other", text="Revised"), drawn=drawn)
    assert marks(note(1, "Square", Box(0, 0, 9, 9), name="A0", text="New"), drawn=drawn)
    [reply] = marks(drawn[0], note(10, parent=9, text="Why?"), drawn=drawn)
    assert (reply.text, bool(reply.no_finding)) == ("Why?", True)


def test_a_mark_is_known_again_when_it_is_moved_or_reworded():
    first = note(1, "Square", name="A0", text="Low")
    elsewhere = Box(0, 0, 9, 9)

    def same(**changes):
        return bool(set(marks(first)[0].keys) & set(marks(first._replace(**changes))[0].keys))

    assert all([same(rect=elsewhere), same(text="Too low"), same(name="B7")])
    assert not same(rect=elsewhere, text="Another")
