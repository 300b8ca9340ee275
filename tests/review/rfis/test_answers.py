import csv
from datetime import timedelta
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from pipeline.model import limits
from review.accounts.tokens import issue_token
from review.rfis.answers import record_answer
from review.rfis.editing import set_status
from review.rfis.log import get_rfi, project_log
from tests.review.factories import make_finding
from tests.review.rfis.jobs import one_rfi, published, slip

SKETCH = b"<script>alert(1)</script>"


@pytest.fixture
def rfi(user):
    return set_status(rfi=one_rfi(user), user=user, version=1, status="sent")


@pytest.fixture
def token(user):
    return {"Authorization": f"Token {issue_token(user)}"}


def answer_on_page(client, rfi, *names):
    form = {"version": rfi.version, "status": "answered", "answer": "See SK-1.", "shows_promise": ""}
    files = [SimpleUploadedFile(name, SKETCH) for name in names]
    url = reverse("rfi-status", args=[rfi.pk])
    return client.post(url, form | {"promises_change": "on", "answer_files": files})


def test_an_answer_is_recorded_with_its_files_which_a_browser_only_saves(client, user, rfi):
    assert answer_on_page(client, rfi, "SK-1.html").status_code == 302
    rfi = get_rfi(user, rfi.pk)
    assert (rfi.status, rfi.ball, rfi.promise.outcome) == ("answered", "ours", "no_issue_yet")
    address = [rfi.pk, rfi.answer_files.get().pk]
    file = client.get(reverse("rfi-answer-file", args=address))
    assert (file.getvalue(), file["Content-Type"]) == (SKETCH, "application/octet-stream")
    assert file["Content-Disposition"] == 'attachment; filename="SK-1.html"'
    client.post(reverse("rfi-answer-file-remove", args=address))
    assert not rfi.answer_files.exists()


@pytest.mark.parametrize("limit", [limits.ANSWER_FILES, limits.ANSWER_FILE_SIZE], ids=["count", "size"])
def test_past_a_limit_nothing_is_recorded_and_the_words_stay(client, user, rfi, limit, monkeypatch):
    monkeypatch.setattr(limit, "most", 1)
    page = answer_on_page(client, rfi, "a.pdf", "b.pdf")
    assert page.status_code == 400
    assert "past the limit" in page.text
    assert "See SK-1." in page.text
    assert (get_rfi(user, rfi.pk).status, rfi.answer_files.count()) == ("sent", 0)


def test_a_script_adds_a_file_and_leaves_the_promise(client, user, rfi, token):
    rfi = record_answer(rfi=rfi, user=user, version=rfi.version, answer="Yes.", promises_change=True)
    form = {"version": rfi.version, "files": [SimpleUploadedFile("SK-1.pdf", SKETCH)]}
    body = client.post(f"/api/v1/rfis/{rfi.pk}/answer", form, headers=token).json()
    assert [file["name"] for file in body["answer_files"]] == ["SK-1.pdf"]
    assert body["promise"] == {"outcome": "no_issue_yet", "job_id": None}


def test_the_log_its_spreadsheet_and_the_api_show_who_has_the_ball(client, user, token):
    project = published(user, [make_finding(1), make_finding(2)]).project
    project.contacts.create(name="Ann Lee")
    late = set_status(rfi=project.rfis.first(), user=user, version=1, status="sent")
    project.rfis.update(due_on=timezone.localdate() - timedelta(days=3))

    page = client.get(reverse("rfi-log", args=[project.pk]), {"show": "overdue"}).text
    assert ("Overdue 3 days" in page, "RFI-002</th>" in page, "Ann Lee" in page) == (True, False, True)
    sheet = client.get(reverse("rfi-log-file", args=[project.pk, "rfi-log.csv"]), {"show": "theirs"})
    [row] = csv.DictReader(StringIO(sheet.getvalue().decode("utf-8-sig")))
    assert (row["RFI"], row["Ball in court"], row["Days overdue"]) == (late.rfi_id, "Ann Lee", "3")
    [ours] = client.get(f"/api/v1/projects/{project.pk}/rfis?show=ours", headers=token).json()["items"]
    assert (ours["rfi_id"], ours["ball"], ours["days_overdue"]) == ("RFI-002", "ours", 0)


def test_only_an_issue_after_the_answer_says_whether_the_change_was_made(user):
    findings = [make_finding(1), make_finding(2), make_finding(3), slip(4), slip(5)]
    project = published(user, findings).project
    published(user, findings)
    for rfi in project.rfis.all():
        rfi = set_status(rfi=rfi, user=user, version=rfi.version, status="sent")
        record_answer(rfi=rfi, user=user, version=rfi.version, answer="Will revise.", promises_change=True)
    assert {rfi.promise.outcome for rfi in project_log(project)} == {"no_issue_yet"}

    job = published(user, [findings[1], findings[4]], fixed_issues=(findings[0], findings[3])).pk

    assert [str(rfi.promise) for rfi in project_log(project)] == [
        f"Change made in job {job}",
        f"Change not made in job {job}",
        f"Change not checked in job {job}",
        f"Change not made in job {job} (1 of 2 fixed)",
    ]
