import pytest

from pipeline.checks.references import reference_detail, reference_sheet, reference_subject
from pipeline.pdf.paper import Paper
from pipeline.sample import kit
from tests.drawn import read


def plan(*targets, note=""):
    paper = kit.sheet("A101", "FLOOR PLAN")
    for place, target in enumerate(targets):
        kit.bubble(paper, (300 + 100 * place, 300), *target.split("/"))
    paper.text((300, 600), note)
    return paper


def details(title="DETAILS", views=(("1", "DOOR HEAD"), ("2", "DOOR SILL"))):
    paper = kit.sheet("A501", title)
    for place, view in enumerate(views):
        kit.view_title(paper, (200 + 700 * place, 700), *view)
    return paper


def test_all_references_to_one_absent_sheet_are_one_finding():
    outcome = reference_sheet.run(read(plan("1/A501", "1/A502", "2/A502", note="SEE A-502"), details()))
    (finding,) = outcome.findings
    assert (finding.location, len(finding.evidence), outcome.coverage.examined) == ("A502", 3, 4)


def test_another_spelling_and_a_grid_name_are_not_absent_sheets():
    outcome = reference_sheet.run(read(plan("1/A5.01", note="SEE A.1"), details()))
    assert (outcome.findings, outcome.coverage.status) == ([], "ran")


@pytest.mark.parametrize(("upper", "absent"), [("EF", []), ("A", ["4"]), ("AA", ["4"])])
def test_an_equipment_bubble_is_no_callout_even_where_sheets_are_plain_numbers(upper, absent):
    papers = [kit.sheet(number, "PLAN") for number in "123"]
    kit.bubble(papers[0], (300, 300), upper, "4")
    assert [finding.location for finding in reference_sheet.run(read(*papers)).findings] == absent


def test_an_absent_discipline_is_a_note_in_coverage():
    outcome = reference_sheet.run(read(plan("1/A501", "1/S301"), details()))
    assert outcome.findings == []
    assert "S301" in outcome.coverage.reason


def test_a_series_sent_in_part_gives_no_flood():
    outcome = reference_sheet.run(read(plan("1/A501", "1/A201", "1/A301", "1/A401"), details()))
    assert (outcome.findings, outcome.coverage.status) == ([], "partial")


def test_an_unread_page_proves_no_sheet_absent():
    outcome = reference_sheet.run(read(plan("1/A501", "1/A502"), details(), Paper()))
    assert outcome.findings == []
    assert "A502" in outcome.coverage.reason


def test_a_callout_to_a_view_that_is_not_there_is_found_once():
    outcome = reference_detail.run(read(plan("1/A501", "7/A501", note="SEE 7/A501"), details()))
    (finding,) = outcome.findings
    assert [quote.source_text for quote in finding.evidence] == ["7 A501", "7/A501", "A501"]
    assert "only views 1 and 2" in finding.description
    assert [scope.sheets for scope in outcome.clean] == [("A101", "A501")]


def test_the_fingerprint_outlasts_the_places():
    one, two = (reference_detail.run(read(plan(*["7/A501"] * n), details())).findings[0] for n in (1, 2))
    assert (one.fingerprint, one.evidence_hash) == (two.fingerprint, two.evidence_hash)


def test_a_sheet_whose_views_were_not_read_proves_no_view_absent():
    outcome = reference_detail.run(read(plan("7/A501"), details(views=())))
    assert (outcome.findings, outcome.coverage.status) == ([], "partial")


@pytest.mark.parametrize("blank", ["-/---", "3/", "/A501"])
def test_an_empty_callout_is_found(blank):
    (finding,) = reference_detail.run(read(plan("1/A501", blank), details())).findings
    assert finding.title == "1 empty callout on A101"


@pytest.mark.parametrize("note", ["SEE 2/A501 FOR HEAD.", "FOR HEAD, SEE 2/A501", "SEE HEAD DETAIL 2/A501"])
def test_a_note_that_sends_the_reader_to_the_wrong_subject_is_found(note):
    (finding,) = reference_subject.run(read(plan(note=note), details())).findings
    assert [quote.source_text for quote in finding.evidence] == [note, "DOOR SILL"]


@pytest.mark.parametrize("note", ["SEE 1/A501 FOR LINTEL", "SEE 2/A501 FOR FLASHING", "SEE 2/A501"])
def test_a_note_that_agrees_or_names_no_subject_is_fine(note):
    assert reference_subject.run(read(plan(note=note), details())).findings == []


def test_a_view_without_a_real_title_goes_by_its_sheets_unless_its_own_notes_fit():
    note, target = plan(note="SEE 1/A501 FOR HANDRAIL"), details("CASEWORK", [("1", "Detail 5")])
    assert len(reference_subject.run(read(note, target)).findings) == 1
    target.text((260, 500), "STEEL HANDRAIL")
    assert reference_subject.run(read(note, target)).findings == []


def test_a_note_that_asks_for_what_another_view_of_the_sheet_is_titled_is_found():
    target = details(views=[("1", "TYPICAL SLAB REPAIR"), ("2", "TYPICAL REBAR SPLICES")])
    assert reference_subject.run(read(plan(note="SEE 2/A501 FOR REBAR SPLICE."), target)).findings == []
    (finding,) = reference_subject.run(read(plan(note="SEE 1/A501 FOR REBAR SPLICE."), target)).findings
    assert "View 2 is" in finding.description
