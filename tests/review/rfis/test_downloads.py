import csv
from io import BytesIO, StringIO
from zipfile import ZipFile

import pymupdf
import pytest
from django.urls import reverse
from openpyxl import load_workbook

from review.rfis.editing import EDITABLE, edit_rfi, set_status
from review.rfis.series import set_series
from tests.review.factories import make_finding
from tests.review.published import decide_late
from tests.review.rfis.jobs import one_rfi, published, slip

AWKWARD = '=1+1 <b>bold</b> <img src="0.png"> &amp; Дверь 図面 Θύρα'
TEXTS = [name for name in EDITABLE if name != "due_on"]


def fetched(client, name, *args):
    return client.get(reverse(name, args=args)).getvalue()


def words(pdf):
    with pymupdf.open(stream=pdf) as document:
        return " ".join(" ".join(page.get_text() for page in document).split())


def test_a_pdf_is_headed_with_the_firm_and_project_and_has_its_crop(client, user):
    rfi = one_rfi(user)
    set_series(project=rfi.project, user=user, firm="A firm")
    pdf = fetched(client, "rfi-pdf", rfi.pk)
    assert words(pdf).startswith("A firm Library RFI-001")
    for said in ("Draft, not yet sent", "Where is detail 5/A501?", "A101 – PLAN", "RESPONSE"):
        assert said in words(pdf)
    assert len(pymupdf.open(stream=pdf)[0].get_images()) == 1


def test_a_sent_pdf_changes_only_where_it_says_so(client, user):
    rfi = one_rfi(user)
    set_series(project=rfi.project, user=user, firm="A firm")
    set_status(rfi=rfi, user=user, version=1, status="sent")
    sent = fetched(client, "rfi-pdf", rfi.pk)
    set_series(project=rfi.project, user=user, firm="Another")
    published(user, [make_finding(severity="critical")])
    assert (fetched(client, "rfi-pdf", rfi.pk), "Draft" in words(sent)) == (sent, False)
    edit_rfi(rfi=rfi, user=user, version=2, question="Which?", reason="Shorter")
    decide_late(rfi.job, user, severity_correction="low", comment="Between us")
    revised = words(fetched(client, "rfi-pdf", rfi.pk))
    assert ("Revision 1: Shorter" in revised, "Severity: high" in revised) == (True, True)
    assert "Between us" not in revised


def test_the_zip_has_a_pdf_an_rfi_and_a_list_names_each_standing_line(client, user):
    job = published(user, [make_finding(1), make_finding(2), slip(3), slip(4), slip(5)])
    for number in (2, 4):
        decide_late(job, user, number, "reject", reason_code="duplicate")
    archive = ZipFile(BytesIO(fetched(client, "job-rfi-file", job.pk, "rfis.zip")))
    assert archive.namelist() == ["RFI-001.pdf", "RFI-003.pdf"]
    listed = words(archive.read("RFI-003.pdf"))
    assert ("1. Callout 3" in listed, "2. Callout 5" in listed, "Callout 4" in listed) == (True, True, False)


def test_the_longest_text_runs_on_to_further_pages(client, user):
    rfi = one_rfi(user)
    edit_rfi(rfi=rfi, user=user, version=1, background="line\n" * 1990 + "Last", subject="W" * 300)
    printed = words(fetched(client, "rfi-pdf", rfi.pk))
    assert (printed.count("line"), "Last QUESTION" in printed) == (1990, True)
    assert printed.count("W") >= 300


def test_markup_and_other_scripts_stay_text_in_the_pdf_and_the_pages(client, user):
    rfi = one_rfi(user, title="A\0B")
    set_series(project=rfi.project, user=user, firm=AWKWARD)
    edit_rfi(rfi=rfi, user=user, version=1, **dict.fromkeys(TEXTS, AWKWARD))
    printed = words(fetched(client, "rfi-pdf", rfi.pk)).replace(" ", "")
    assert printed.count(AWKWARD.replace(" ", "")) == len(TEXTS) + 2  # The firm heads it, and is its From.
    for name, key in (("rfi", rfi.pk), ("rfi-log", rfi.project_id), ("job-rfis", rfi.job_id)):
        page = fetched(client, name, key).decode()
        assert ("<b>bold" in page, "&lt;b&gt;bold" in page) == (False, True)


@pytest.mark.parametrize(("typed", "guard"), [(AWKWARD, "'"), ("@SUM(1)", "'"), ("<r>a & b</r>", "")])
def test_no_cell_of_the_log_is_a_formula(client, user, typed, guard):
    rfi = edit_rfi(rfi=one_rfi(user), user=user, version=1, **dict.fromkeys(TEXTS, typed))
    _, cells = load_workbook(BytesIO(fetched(client, "rfi-log-file", rfi.project_id, "rfi-log.xlsx"))).active
    assert [cell.data_type for cell in cells if cell.value == typed] == ["s"] * 7
    assert rfi.due_on in [cell.value.date() for cell in cells if cell.is_date]
    content = fetched(client, "rfi-log-file", rfi.project_id, "rfi-log.csv").decode("utf-8-sig")
    [row] = csv.DictReader(StringIO(content))
    assert (row["RFI"], list(row.values()).count(guard + typed)) == ("RFI-001", 7)
