import pytest

import pipeline
from pipeline.pdf.pool import PdfPool
from pipeline.sample.draw import draw_sample, sample_papers


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    with PdfPool(1) as pdf:
        return draw_sample(tmp_path_factory.mktemp("sample"), pdf)


@pytest.fixture(scope="module")
def report(files):
    return pipeline.check(files)


def test_it_has_the_same_bytes_every_time(files, tmp_path):
    with PdfPool(1) as pdf:
        again = draw_sample(tmp_path / "new", pdf)

    assert [path.read_bytes() for path in again] == [path.read_bytes() for path in files]


def test_every_sheet_says_that_it_is_a_sample():
    for paper in sample_papers():
        assert {"SAMPLE", "NOT FOR CONSTRUCTION"} <= {getattr(mark, "text", "") for mark in paper.marks}


def test_every_sheet_is_read(report):
    assert {entry.number: entry.title for entry in report.sheet_index} == {
        "G001": "COVER SHEET AND CODE SUMMARY",
        "A101": "FLOOR PLAN",
        "A201": "ELEVATIONS AND SECTION",
        "A501": "DETAILS",
        "A601": "DOOR AND FINISH SCHEDULES",
        "S101": "ROOF FRAMING PLAN",
        "S501": "STRUCTURAL DETAILS",
        "M101": "MECHANICAL PLAN",
        "P101": "PLUMBING PLAN",
    }


def test_three_trades_lie_in_one_frame(report):
    assert {entry.sheet for entry in report.plans if entry.floor == "1"} == {"A101", "M101", "P101"}


def test_its_faults_are_found_and_nothing_else(report):
    assert sorted((finding.check, finding.evidence[0].sheet) for finding in report.validated_issues) == [
        ("code.door", "A601"),
        ("dimension.scale", "A101"),
        ("dimension.sum", "A101"),
        ("door.drawn", "A101"),
        ("index.missing_sheet", "G001"),
        ("index.title", "G001"),
        ("member.size", "S101"),
        ("plan.background", "A101"),
        ("plan.clash", "P101"),
        ("reference.detail", "A101"),
        ("reference.sheet", "S101"),
        ("reference.subject", "A201"),
        ("schedule.duplicate", "A601"),
        ("schedule.value", "M101"),
        ("tag.unscheduled", "A101"),
        ("text.placeholder", "A601"),
    ]


def test_a_member_in_conflict_gets_no_guessed_partner(report):
    (finding,) = (f for f in report.validated_issues if f.check == "member.size")
    assert ("W16X26" in finding.title, "W16X31" in finding.title) == (True, False)
