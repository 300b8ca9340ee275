import pytest

from pipeline.sample import kit
from tests.drawn import read_one


def details():
    paper = kit.sheet("A501", "DETAILS")
    kit.general_notes(paper, (1700, 100), ["VERIFY IN FIELD."] * 12)
    return paper


def views(paper):
    return [(view.id and view.id.text, view.title.text) for view in read_one(paper).views]


@pytest.mark.parametrize("scale", ['3" = 1\'-0"', "NTS", "1 : 20", None])
def test_the_bubble_is_the_id_whatever_the_title_says(scale):
    paper = details()
    kit.view_title(paper, (200, 700), "4C", "Detail 14", scale)
    assert views(paper) == [("4C", "Detail 14")]


def test_a_title_bubble_that_names_the_sheet_it_is_cut_from_is_no_callout():
    paper = details()
    kit.view_title(paper, (200, 700), "3", "WALL SECTION", sheet="A101")
    assert views(paper) == [("3", "WALL SECTION")]
    assert read_one(paper).callouts == []


@pytest.mark.parametrize("x", [170, 560])
def test_a_title_bar_has_its_id_at_either_end_without_a_bubble(x):
    paper = details()
    paper.text((200, 690), "FLOOR CLEANOUT", 12)
    paper.line((195, 700), (550, 700))
    paper.text((200, 710), "NOT TO SCALE")
    paper.text((x, 700), "6", 18)
    assert views(paper) == [("6", "FLOOR CLEANOUT")]


def test_a_north_arrow_is_not_a_plans_id():
    paper = details()
    kit.view_title(paper, (200, 700), "N", "FLOOR PLAN")
    assert views(paper) == [(None, "FLOOR PLAN")]


def test_a_keynote_legend_holds_no_views():
    paper = details()
    for row in range(4):
        kit.tag(paper, (200, 300 + 24 * row), str(row + 1))
        paper.text((220, 300 + 24 * row), "PATCH AND PAINT WALL")
    assert views(paper) == []


def test_lettering_belongs_to_the_view_whose_title_is_under_it():
    paper = details()
    kit.view_title(paper, (200, 700), "1", "HEAD")
    kit.view_title(paper, (900, 700), "2", "SILL")
    kit.view_title(paper, (200, 1400), "3", "JAMB")
    paper.text((600, 300), "STEEL LINTEL")
    sheet = read_one(paper)
    (note,) = (text for text in sheet.texts if text.text == "STEEL LINTEL")
    assert [view.title.text for view in sheet.views if view.box.holds(note.box)] == ["HEAD"]
