"""`schedules.xlsx`."""

import pytest
from openpyxl import load_workbook

from pipeline.model.schedule_entry import Schedule
from pipeline.report.outputs import OUTPUTS
from pipeline.report.schedules import NONE_READ, schedules_on
from pipeline.sample import kit
from tests.drawn import read
from tests.report.made import report


@pytest.fixture
def written(store, pdf, tmp_path):
    def write(*schedules):
        OUTPUTS["schedules.xlsx"](report(schedules=schedules), store, pdf, tmp_path / "schedules.xlsx")
        return load_workbook(tmp_path / "schedules.xlsx")

    return write


def schedule(title="DOORS", sheet="A601", cell="101"):
    place = {"file": "set.pdf", "page": 1, "sheet": sheet, "box": (0, 0, 9, 9)}
    return Schedule(**place, title=title, headings=(cell, cell), rows=((cell, ""),))


def test_each_drawn_schedule_is_a_tab_with_its_sheet(written):
    doors, power = kit.sheet("A601", "SCHEDULES"), kit.sheet("E601", "SCHEDULES")
    rows = [("101", "3'-0\"", "HM"), ("102", "2'-8\"", ""), ("103", "3'-0\"", "WD")]
    kit.table(doors, (200, 200), "DOOR SCHEDULE", ("MARK", "WIDTH", "MATERIAL"), rows)
    circuits = [("1", "AHU-1", "30/1"), ("2", "LIGHTS", "20/1"), ("3", "SPARE", "20/1")]
    kit.table(power, (200, 200), "PANEL LP-1", ("CKT", "LOAD SERVED", "BKR"), circuits)
    contents, first, second = written(*schedules_on(read(doors, power).sheets))
    assert [row[:4] for row in contents.values][1:] == [
        (first.title, "A601", "DOOR SCHEDULE", 3),
        (second.title, "E601", "PANEL LP-1", 3),
    ]
    assert list(first.values) == [
        ("MARK", "WIDTH", "MATERIAL", "From sheet"),
        *((mark, width, material or None, "A601") for mark, width, material in rows),
    ]
    assert [row[:3] for row in second.values][1:] == circuits


def test_a_panel_that_is_titled_only_by_its_name_is_called_a_panel():
    power = kit.sheet("E601", "SCHEDULES")
    circuits = [("1", "AHU-1", "30/1"), ("2", "LIGHTS", "20/1"), ("3", "SPARE", "20/1")]
    kit.table(power, (200, 200), "MECH", ("CKT", "LOAD SERVED", "BKR"), circuits)
    assert [each.title for each in schedules_on(read(power).sheets)] == ["Panel MECH"]


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "@A1", "https://example.com/a", "0101", "1/2"])
def test_text_stays_text(written, text):
    contents, tab = written(schedule(text, cell=text))
    for cell in (contents["C2"], tab["A1"], tab["B1"], tab["A2"]):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_tab_names_are_legal_and_unique(written):
    titles = ["Doors", "DOORS", "'A/B [1]: *?\\'", "X" * 40, "X" * 41, "\U0001f6aa" * 40, "A\0B\uffff"]
    book = written(
        *map(schedule, titles), schedule("", "History"), schedule("", "contents"), schedule("", "/")
    )
    assert book.sheetnames[1:] == [
        *("A601 Doors", "A601 DOORS (2)", "A601 A B 1", "A601 " + "X" * 26, "A601 " + "X" * 22 + " (2)"),
        *("A601 " + "\U0001f6aa" * 13, "A601 A B", "History (2)", "contents (2)", "Schedule"),
    ]


def test_a_report_without_schedules_says_so(written):
    [contents] = written()
    assert contents["A2"].value == NONE_READ
