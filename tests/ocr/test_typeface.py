"""Shapes that the recogniser has named are not shown to it again."""

import pytest

from pipeline.ocr import drawn
from pipeline.pdf.paper import Paper
from pipeline.sample import kit
from tests.ocr.pages import STROKES, letter, opened, read

LESSON = ["METAL LATH", "PHOTO MAP", "HOTEL TOPO"]


@pytest.fixture
def shown(monkeypatch):
    strips, real = [], drawn.recognise
    monkeypatch.setattr(drawn, "recognise", lambda strip: strips.append(strip) or real(strip))
    return strips


def read_after_lesson(words, folder, size=1):
    """Lines are read from the bottom up."""
    paper = Paper(1224, 792)
    for row, line in enumerate(LESSON):
        letter(paper, line, 200, 700 - 30 * row)
    letter(paper, words, 200, 300, size)
    return read(opened(paper), folder)[1].texts[0]


@pytest.mark.parametrize("size", [1, 1.5])
def test_new_words_in_known_letters_are_spelled_without_the_recogniser(tmp_path, shown, size):
    text = read_after_lesson("TALL LAMP POLE", tmp_path, size)
    assert (text.text, len(shown)) == ("TALL LAMP POLE", len(LESSON))
    lamp = text.words()[1].box
    assert (lamp.x0, lamp.x1) == pytest.approx((200 + 45 * size, 200 + 78 * size), abs=3)


@pytest.mark.parametrize("words", ["LAMP OO", "PL"], ids=["could be figures", "could be linework"])
def test_what_shapes_alone_cannot_tell_is_left_to_the_recogniser(tmp_path, shown, words):
    read_after_lesson(words, tmp_path)
    assert len(shown) == len(LESSON) + 1


def test_rows_of_furniture_on_a_sheet_of_text_are_not_read(tmp_path, shown):
    paper = kit.sheet("A101", "FLOOR PLAN", size=(1224, 792))
    paper.text((100, 100), "PROVIDE BLOCKING AT ALL WALL CABINETS, AND VERIFY EVERY OPENING IN THE FIELD")
    desk, table = [(0, 0), (9, 0), (9, 10), (0, 10), (0, 0)], [(4 * x, 5 * y) for x, y in STROKES["O"][0]]
    for top in (200, 240):
        for place, outline in enumerate([desk, table] * 3):
            paper.line(*((200 + 12 * place + x, top + y) for x, y in outline))
    letter(paper, "E", 320, 220)
    before, sheet = read(opened(paper), tmp_path)
    assert [part.reason for part in before.unread] == ["Lettering that is drawn as lines."]
    assert (sheet.texts, sheet.unread) == (before.texts, [])
    assert len(shown) <= 2
    assert sheet.texts is before.texts, "The readers ran again."
