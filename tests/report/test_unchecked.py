from openpyxl import load_workbook

from conflict_checker.cli.terminal import print_summary
from pipeline.model.report import CheckCoverage, Report
from pipeline.model.unchecked_place import UncheckedPlace
from pipeline.report.outputs import OUTPUTS
from pipeline.report.publish import recounted
from tests.report.made import entry, report

TABLE = UncheckedPlace(
    file="set.pdf", page=1, sheet="A101", box=(10, 10, 90, 90), kind="table", what="=<b>FANS", why="Unused."
)
TAGS = [
    UncheckedPlace(file="set.pdf", page=n, sheet=f"M{n}", kind="tags", what="Tags like T1", why="No legend.")
    for n in range(100, 140)
]
SAW = CheckCoverage(check="tag.unscheduled", status="ran", examined=41, unit="tags", saw="41 tags, 38 rows")
MADE = recounted(
    report(sheet_index=(entry(width=900, height=600),), coverage=(SAW,), unchecked_places=(TABLE, *TAGS))
)


def test_the_html_gives_a_family_one_row_and_keeps_drawing_text_as_text(store, pdf, tmp_path):
    OUTPUTS["report.html"](MADE, store, pdf, tmp_path / "report.html")
    html = (tmp_path / "report.html").read_text()
    assert html.count("Tags like T1") == 1
    for words in ("and 28 more", "=&lt;b&gt;FANS", "(top left)", "Saw 41 tags, 38 rows."):
        assert words in html


def test_the_workbook_has_every_place(store, pdf, tmp_path):
    OUTPUTS["findings.xlsx"](MADE, store, pdf, tmp_path / "findings.xlsx")
    sheet = load_workbook(tmp_path / "findings.xlsx")["Places not checked"]
    _, first, *others = sheet.values
    assert first[1:] == ("A101", "top left", "=<b>FANS", "Unused.", "set.pdf", 1, "10, 10, 90, 90")
    assert (sheet["D2"].data_type, len(others)) == ("s", 40)


def test_the_command_line_counts_them(capsys, tmp_path):
    print_summary(MADE, tmp_path)
    assert "Places not checked: 1 table, 1 family of tags." in capsys.readouterr().out


def test_a_report_from_before_they_were_listed_opens():
    old = MADE.model_dump_json(exclude={"unchecked_places": True, "coverage": {0: {"saw", "searched"}}})
    assert Report.model_validate_json(old).unchecked_places == ()
