import numpy as np
import pytest

from pipeline.ocr.linework import missed_labels, traced
from pipeline.ocr.scan import Scan
from pipeline.pdf.content import parse
from pipeline.pdf.outlines import shapes_of
from pipeline.pdf.paper import Paper
from pipeline.pdf.render import render_grey
from pipeline.pdf.strokes import rules_of
from pipeline.sample import kit
from tests.ocr.pages import opened, read, scanned

ROWS = [("MARK", "WIDTH", "FINISH"), ("101", "36", "PAINT"), ("102", "32", "STAIN"), ("103", "30", "OIL")]


def retraced(paper):
    """The page as drawn, and the rules and shapes that its pixels give."""
    content, shown, *_ = parse(opened(paper)[0])
    segments = traced(Scan.of(render_grey(shown, content.box, 200 / 72)), content)
    return content, rules_of(segments, content.box), shapes_of(segments, content.texts, content.box)


@pytest.mark.parametrize("outline", ["circle", "oval", "rectangle", "diamond", "triangle", "hexagon"])
def test_a_tag_keeps_its_outline(outline):
    paper = Paper(1224, 792)
    kit.tag(paper, (200, 200), "12", outline)
    drawn, _, (shape,) = retraced(paper)
    assert shape.outline == outline
    assert shape.box == pytest.approx(drawn.shapes[0].box, abs=2)


def test_a_divided_bubble_is_one_circle():
    paper = Paper(1224, 792)
    kit.bubble(paper, (200, 200), "5", "A501")
    drawn, _, (shape,) = retraced(paper)
    assert shape.outline == "circle"
    assert shape.box == pytest.approx(drawn.shapes[0].box, abs=1)


def test_a_table_has_its_rules_and_neither_cells_nor_letters_are_shapes():
    paper = Paper(1224, 792)
    kit.table(paper, (100, 100), "DOOR SCHEDULE", ROWS[0], ROWS[1:])
    paper.text((600, 600), "DOOR 10", size=40)
    drawn, rules, shapes = retraced(paper)
    assert shapes == []
    assert np.array(rules) == pytest.approx(np.array(drawn.rules), abs=1)


def test_blank_paper_has_no_linework():
    assert retraced(Paper(612, 792))[1:] == ([], [])


@pytest.mark.slow
def test_a_scan_gives_its_callouts(tmp_path):
    paper = kit.sheet("A101", "FLOOR PLAN", size=(1224, 792))
    kit.bubble(paper, (400, 300), "5", "A501")
    _, sheet = read(scanned(opened(paper)), tmp_path)
    assert [(callout.view, callout.sheet) for callout in sheet.callouts] == [("5", "A501")]


def test_a_circle_without_text_offers_its_label_for_reading():
    paper = Paper(1224, 792)
    kit.tag(paper, (200, 200), "1")
    paper.circle((400, 200), 12)
    content, shown, *_ = parse(opened(paper)[0])
    scan = Scan.of(render_grey(shown, content.box, 200 / 72))
    assert list(missed_labels(scan, content)) == []
    content.texts = []
    content.shapes = shapes_of(traced(scan, content), [], content.box)
    assert len(content.shapes) == 2
    assert [scan.read(line).text for line in missed_labels(scan, content)] == ["1"]
