"""Slow downloads are built once, by a worker, and hold few of the web server's threads meanwhile."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from io import BytesIO
from itertools import islice
from unittest import mock
from zipfile import ZipFile

import pytest
from botocore.exceptions import ReadTimeoutError
from django.db import connection
from django.test import Client
from django.utils import timezone

from pipeline.model.errors import PdfFailure
from pipeline.report.outputs import OUTPUTS
from review.downloads import builders, building, waiting
from review.downloads.building import build_download
from review.downloads.models import Download
from review.jobs.broker import BUILD_DOWNLOAD
from review.lifecycle.deleting import delete_project
from review.storage.blobs import blobs
from review.tasks import sweep_task
from review.worker.turns import Turn
from tests.review.downloading import build_waiting
from tests.review.factories import decide_on, gated_job, make_finding, make_user
from tests.review.pages.browsing import stored_input, text
from tests.review.rfis.jobs import published

BROWSER = {"Accept": "text/html,*/*"}


class Killed(BaseException):
    pass


@pytest.fixture
def job(user):
    return published(user, [make_finding(number) for number in (1, 2, 3)])


@pytest.fixture
def no_worker(monkeypatch, sent_tasks):
    monkeypatch.setattr(waiting, "sleep", time.sleep)
    monkeypatch.setattr("review.downloads.responses.BROWSER_WAIT", 0)


@pytest.fixture
def typeset(monkeypatch):
    typeset = mock.Mock(side_effect=lambda rfi, *_: rfi.rfi_id.encode())
    monkeypatch.setattr(builders, "rfi_pdf", typeset)
    return typeset


def ask_zip(client, job):
    """Returns the address of its page."""
    return client.get(f"/jobs/{job.pk}/rfis/rfis.zip", headers=BROWSER)["Location"]


def sweep_later():
    Download.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
    sweep_task()


@pytest.mark.parametrize("name", ["rfis.zip", "pdf", "report.html", "marked-up.pdf", "findings.xlsx"])
def test_eight_requests_build_nothing_and_queue_one_file(
    client, job, no_worker, sent_tasks, django_capture_on_commit_callbacks, name
):
    urls = {"rfis.zip": f"/jobs/{job.pk}/rfis/rfis.zip", "pdf": f"/rfis/{job.rfis.first().logged_id}/pdf"}
    with django_capture_on_commit_callbacks(execute=True):
        url = urls.get(name, f"/jobs/{job.pk}/files/{name}")
        [page] = {client.get(url, headers=BROWSER)["Location"] for _ in range(8)}
    assert (sent_tasks, job.outputs.count()) == ([(BUILD_DOWNLOAD, Download.objects.get().pk)], 0)
    assert "Waiting for a worker" in text(client.get(page))
    assert client.get(f"{page}/file").status_code == 404
    build_waiting()
    assert client.get(f"{page}/file").getvalue() == client.get(url, headers=BROWSER).getvalue() != b""


def test_a_report_is_built_once_for_each_state_of_it(client, user):
    job, writer = gated_job(input=stored_input()), mock.Mock(wraps=OUTPUTS["findings.xlsx"])
    url = f"/jobs/{job.pk}/files/findings.xlsx"
    with mock.patch.dict(OUTPUTS, {"findings.xlsx": writer}):
        assert client.get(url).getvalue() == client.get(url).getvalue()
        build_download(Download.objects.get().pk)
        decide_on(job, user)
        client.get(url).getvalue()
    states = [call.args[0].validated_issues[0].review_state for call in writer.call_args_list]
    assert states == ["unreviewed", "confirmed"]


@pytest.mark.django_db(transaction=True)
def test_of_eight_scripts_three_wait_for_the_file_and_the_rest_are_told_when_to_return(
    client, job, no_worker, typeset, monkeypatch
):
    monkeypatch.setattr("review.downloads.responses.PLACE_WAIT", 0)
    built = threading.Event()
    monkeypatch.setattr(waiting, "sleep", lambda _: built.wait(60))
    ask_zip(client, job)

    def script():
        own = Client()
        own.cookies.update(client.cookies)
        try:
            return own.get(f"/api/v1/projects/{job.project_id}/rfis/rfis.zip")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        ending = as_completed([threads.submit(script) for _ in range(8)], 60)
        refused = [future.result() for future in islice(ending, 5)]
        build_waiting()
        built.set()
        served = [ZipFile(BytesIO(future.result().getvalue())).namelist() for future in ending]
    assert {(answer.status_code, answer["Retry-After"]) for answer in refused} == {(429, "5")}
    assert (served, typeset.call_count) == ([["RFI-001.pdf", "RFI-002.pdf", "RFI-003.pdf"]] * 3, 3)


def test_a_script_that_hangs_up_is_not_waited_for(client, job, monkeypatch):
    ours, theirs = socket.socketpair()
    pause = mock.Mock(side_effect=[None, None])
    monkeypatch.setattr(waiting, "sleep", lambda _: (pause(), pause.call_count == 2 and theirs.close()))
    with ours:
        answer = client.get(f"/jobs/{job.pk}/rfis/rfis.zip", **{"gunicorn.socket": ours})
    assert (answer.status_code, pause.call_count) == (429, 2)


def test_a_killed_workers_zip_shows_its_progress_and_goes_on_where_it_stopped(
    client, job, no_worker, typeset
):
    page = ask_zip(client, job)
    typeset.side_effect = [b"1", Killed, b"2", b"3"]
    with pytest.raises(Killed):
        build_waiting()
    sweep_task()
    assert "1 of 3 PDFs are made" in text(client.get(page))
    assert Download.objects.get().state == "building"
    sweep_later()
    build_waiting()
    archive = ZipFile(BytesIO(client.get(f"{page}/file").getvalue()))
    assert [archive.read(name) for name in archive.namelist()] == [b"1", b"2", b"3"]


def test_a_lost_message_is_sent_again(client, job, no_worker, sent_tasks, django_capture_on_commit_callbacks):
    ask_zip(client, job)
    with django_capture_on_commit_callbacks(execute=True):
        sweep_later()
    assert sent_tasks == [(BUILD_DOWNLOAD, Download.objects.get().pk)]


def test_a_zip_and_a_job_take_turns(client, job, no_worker, typeset, monkeypatch):
    monkeypatch.setattr(building, "TURN", 0)
    monkeypatch.setattr("review.worker.turns.SHORT_TURN", 0)
    step = job.steps.first()
    assert not Turn(job.pk).ends_with(step)
    ask_zip(client, job)
    assert Turn(job.pk).ends_with(step)
    for turn, state in enumerate(("waiting", "waiting", "ready"), 1):
        build_download(Download.objects.get().pk)
        assert (typeset.call_count, Download.objects.get().state) == (turn, state)


@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [(PdfFailure("no font"), 500, "RFI-001: no font"), (OSError(28, "No space"), 507, "disk is full")],
)
def test_a_failure_is_told_and_asking_again_tries_again(client, job, typeset, fault, status, words):
    typeset.side_effect, url = fault, f"/api/v1/projects/{job.project_id}/rfis/rfis.zip"
    answer = client.get(url)
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True)
    assert words in text(client.get(ask_zip(client, job)))
    typeset.side_effect = lambda rfi, *_: b"pdf"
    assert len(ZipFile(BytesIO(client.get(url).getvalue())).namelist()) == 3


def test_a_download_waits_for_a_bucket_that_is_away(client, job, no_worker, typeset):
    typeset.side_effect = ReadTimeoutError(endpoint_url="the bucket")
    ask_zip(client, job)
    build_download(Download.objects.get().pk)
    assert Download.objects.values_list("state", "failures").get() == ("waiting", 0)


def test_an_old_zip_is_removed_and_made_again_from_its_pdfs(client, job, typeset):
    url = f"/jobs/{job.pk}/rfis/rfis.zip"
    client.get(url).getvalue()
    stored = [blobs.path(blob) for blob in Download.objects.values_list("source", "blob").get()]
    sweep_later()
    assert not any(path.exists() for path in stored)
    assert (len(ZipFile(BytesIO(client.get(url).getvalue())).namelist()), typeset.call_count) == (3, 3)


@pytest.mark.django_db(transaction=True)
def test_a_project_deleted_while_its_zip_is_built_leaves_no_file(client, job, no_worker, typeset):
    page = ask_zip(client, job)
    source = blobs.path(Download.objects.get().source)

    def delete(*_):
        delete_project(project=job.project, user=make_user("admin"))
        return b"too late"

    typeset.side_effect = delete
    build_waiting()
    sweep_task()
    assert (typeset.call_count, source.exists(), client.get(page).status_code) == (1, False, 404)
    assert not [path for path in source.parent.parent.glob("*/*") if path.read_bytes() == b"too late"]
