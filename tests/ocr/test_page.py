import itertools
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pymupdf
import pytest

from pipeline import check
from pipeline.checks.misread import may_be_misread
from pipeline.checks.references import index_duplicate
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.ocr import models, page
from pipeline.ocr.strips import mended
from pipeline.pdf.paper import Paper
from pipeline.read import pdf_page
from pipeline.run.waves.read import read_page
from pipeline.sample import kit
from tests.drawn import content, link_sheets, read_one
from tests.ocr.pages import letter, lines, opened, outlined, read, scanned

NOTE = "PROVIDE BLOCKING AT ALL WALL CABINETS"


def plan():
    paper = kit.sheet("A101", "FLOOR PLAN", size=(1224, 792))
    paper.text((100, 100), NOTE)
    paper.text((100, 140), "VERIFY EVERY OPENING IN THE FIELD")
    paper.text((100, 500), "W12X26 BEAM", angle=90)
    paper.text((200, 500), "SLOPED HEADER", angle=30)
    kit.bubble(paper, (400, 300), "5", "A501")
    return paper


def picture_of(paper):
    return opened(paper)[0].get_pixmap(dpi=200)


@pytest.mark.slow
@pytest.mark.parametrize("lose_text", [outlined, scanned])
def test_a_sheet_without_text_is_read_in_every_direction(lose_text, tmp_path):
    printed, _ = read(opened(plan()), tmp_path)
    before, sheet = read(lose_text(opened(plan())), tmp_path)
    assert (before.text_source, before.number, len(before.unread)) == ("none", None, 1)
    assert (sheet.text_source, sheet.number, sheet.title, sheet.unread) == ("ocr", "A101", "FLOOR PLAN", [])
    assert {text.read_by for text in sheet.texts} == {"ocr"}
    for words in (NOTE, "W12X26 BEAM", "SLOPED HEADER"):
        found, true = lines(sheet)[words], lines(printed)[words]
        assert found.angle == pytest.approx(true.angle, abs=2)
        assert found.box == pytest.approx(true.box, abs=4)
        assert found.size == pytest.approx(true.size, rel=0.2)


@pytest.mark.slow
def test_outlined_callouts_are_followed_on_a_sheet_shown_sideways(tmp_path):
    document = outlined(opened(plan()))
    document[0].set_rotation(90)
    _, sheet = read(document, tmp_path)
    assert sheet.number == "A101"
    assert [(c.view, c.sheet, c.quote.read_by) for c in sheet.callouts] == [("5", "A501", "ocr")]


def titled_in_strokes(*title):
    paper = kit.sheet("A101", "", project="", size=(1224, 792))
    paper.text((1115, 740), "A3 FULL", 12)
    paper.text((100, 100), f"{NOTE}, AND VERIFY EVERY OPENING IN THE FIELD")
    caption = next(text.box for text in content(paper).texts if text.text == "SHEET TITLE")
    for row, words in enumerate(title):
        letter(paper, words, caption.x0, caption.y1 + 8 + 15 * row)
    return paper


def test_a_title_in_strokes_is_read_where_the_number_and_its_caption_are_text(tmp_path):
    before, sheet = read(opened(titled_in_strokes("HOTEL TOPO", "PHOTO MAP")), tmp_path)
    assert (before.number, before.title) == ("A101", None)
    assert [part.reason for part in before.unread] == ["Lettering that is drawn as lines."]
    assert (sheet.title, sheet.unread) == ("HOTEL TOPO PHOTO MAP", [])

    other = replace(read_one(plan()), ref=PageRef("page.pdf", 2))
    (twice,) = index_duplicate.run(link_sheets([sheet, other])).findings
    assert not may_be_misread(twice)


def test_stroked_lettering_is_read_through_a_line_that_crosses_it(tmp_path):
    paper = Paper()
    letter(paper, "METAL LATH", 200, 200)
    paper.line((100, 205), (900, 205))
    assert list(lines(read(opened(paper), tmp_path)[1])) == ["METAL LATH"]


@pytest.mark.slow
def test_a_stacked_fraction_keeps_its_value_and_masked_lettering_is_not_read(tmp_path):
    paper = plan()
    for at, words, size in [((500, 200), "LEDGER 3", 12), ((561, 195), "1", 9), ((561, 205), "2", 9)]:
        paper.text(at, words, size)
    paper.text((567, 200), '" DEEP', 12)
    document = outlined(opened(paper))
    document[0].draw_rect((90, 85, 480, 115), color=None, fill=(1, 1, 1))
    found = lines(read(document, tmp_path)[1])
    assert 'LEDGER 3 1/2" DEEP' in list(found)
    assert NOTE not in found


@pytest.mark.slow
def test_a_pasted_table_is_read_and_a_photograph_is_named(tmp_path):
    table = Paper(300, 100)
    kit.table(table, (10, 10), "DOOR SCHEDULE", ["MARK", "MATERIAL"], [["101", "HOLLOW METAL"]])
    noise = np.random.default_rng(1).integers(0, 200, 40 * 40, np.uint8).tobytes()
    document = opened(plan())
    document[0].insert_image((600, 100, 900, 200), pixmap=picture_of(table))
    document[0].insert_image((600, 300, 800, 500), pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 40, 40, noise, 0))
    before, sheet = read(document, tmp_path)
    assert len(before.unread) == 2
    assert (sheet.text_source, lines(sheet)[NOTE].read_by) == ("text", "text")
    assert lines(sheet)["HOLLOW METAL"].read_by == "ocr"
    assert [(part.reason, part.box) for part in sheet.unread] == [(page.PHOTOGRAPH, Box(600, 300, 800, 500))]


@pytest.mark.slow
def test_a_font_that_misnames_its_letters_is_read_from_its_shapes(tmp_path):
    document = opened(plan())
    font = document[0].insert_font("lost", fontbuffer=pymupdf.Font("tiro").buffer)
    document[0].insert_text((500, 400), "FIRE RATED GLAZING", fontname="lost", fontsize=12)
    names = int(document.xref_get_key(font, "ToUnicode")[1].split()[0])
    ranges = b"1 beginbfrange <0000> <00FF> <E000> endbfrange"
    document.update_stream(names, b"1 begincodespacerange <0000> <FFFF> endcodespacerange " + ranges)
    before, sheet = read(document, tmp_path)
    assert "does not name its letters" in before.unread[0].reason
    assert (lines(sheet)["FIRE RATED GLAZING"].read_by, sheet.unread) == ("ocr", [])


@pytest.mark.slow
def test_at_the_deadline_the_title_block_is_kept_and_the_rest_is_a_gap(tmp_path, monkeypatch):
    # Each line takes a tick.
    clock = SimpleNamespace(monotonic=itertools.count().__next__)
    for module in ("pipeline.ocr.page", "pipeline.read.pdf_page"):
        monkeypatch.setattr(f"{module}.time", clock)
    _, sheet = read(outlined(opened(plan())), tmp_path, seconds=12)
    assert sheet.number == "A101"
    assert NOTE not in lines(sheet)
    assert any(
        part.reason == page.OUT_OF_TIME and part.box.holds(Box(100, 95, 300, 105)) for part in sheet.unread
    )


def test_a_page_is_shown_to_the_models_once(tmp_path, monkeypatch):
    _, first = read(outlined(opened(plan())), tmp_path)
    monkeypatch.setattr(models, "_run", lambda *_: pytest.fail("The cache was not used."))
    assert read(outlined(opened(plan())), tmp_path)[1].texts == first.texts


def test_a_failure_of_ocr_costs_only_what_it_would_have_read(tmp_path, pdf, monkeypatch):
    monkeypatch.setattr("pipeline.run.waves.read.OCR_READER", "math:sqrt")
    document = opened(plan())
    document[0].insert_image((600, 100, 900, 300), pixmap=picture_of(Paper(30, 20)))
    document.save(tmp_path / "set.pdf")
    sheet = read_page(tmp_path / "set.pdf", PageRef("set.pdf", 1), pdf)
    assert (sheet.number, sheet.failure) == ("A101", None)
    assert sheet.unread[-1].reason.startswith("OCR failed")


def test_ocr_is_on_unless_it_is_switched_off(tmp_path):
    outlined(opened(plan())).save(tmp_path / "set.pdf")
    on, off = (check(tmp_path / "set.pdf", ocr=ocr) for ocr in (True, False))
    assert [(r.sheet_index[0].number, r.sheet_index[0].text_source) for r in (on, off)] == [
        ("A101", "ocr"),
        (None, "none"),
    ]
    assert "OCR was switched off" in off.coverage[0].reason


def test_the_text_reader_loads_no_ocr_library():
    code = "import sys, pipeline.read.pdf_page; sys.exit(bool({'cv2', 'onnxruntime'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_letters_among_digits_are_mended_and_words_are_not():
    misread = ["SO.1", "A1O1", "3/A5Ol", "20.-0°", "W14×22"]
    assert list(map(mended, misread)) == ["S0.1", "A101", "3/A501", "20'-0\"", "W14x22"]
    right = ["NO.1", "CO2", "SOIL", "AI-101", "AI101", "B1", "101"]
    assert list(map(mended, right)) == right


def test_ocr_takes_over_the_parsed_page_unless_the_file_has_changed(tmp_path, monkeypatch):
    parsed, real = [], pdf_page.parse
    monkeypatch.setattr(pdf_page, "parse", lambda page: parsed.append(page.rect.width) or real(page))
    path, ref = tmp_path / "page.pdf", PageRef("page.pdf", 1)
    before, _ = read(opened(Paper(30, 20)), tmp_path)
    assert before.wants_ocr
    assert len(parsed) == 1
    pdf_page.read_page(path, ref)
    path.unlink()
    opened(Paper(400, 20)).save(path)
    assert pdf_page.read_page_with_ocr(path, ref, before.title_block, 60).width > before.width
