"""Browsing a job's sheets before the set has been checked."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from pipeline.model.config import SheetFix
from pipeline.model.errors import DISK_FULL
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote
from pipeline.model.parts.notes import SpecPage
from pipeline.model.report import InputFile, ProjectInput
from pipeline.model.sheet import Sheet, TitleBlock, Unread
from pipeline.run.waves.read import READ
from review.jobs.models import JobStatus, StepState
from review.jobs.status import move
from review.lifecycle.cancel import cancel_job
from review.lifecycle.submit import submit_job
from review.storage.blobs import blobs
from tests.review.factories import make_analysis, make_job, make_user, open_job, run_worker
from tests.review.pages.browsing import read, text
from tests.review.reissue.issuing import Issuer, sheet
from tests.review.sheets.partway import read_pages

BOX = Box(10, 10, 90, 40)


def reading(number=None, title="PLAN", **fields):
    block = TitleBlock(BOX, Quote(number, BOX), Quote(title, BOX)) if number else TitleBlock()
    return Sheet(PageRef("as read.pdf", 9), 1224, 792, "text", title_block=block, **fields)


@pytest.fixture
def readings(monkeypatch):
    """By scope. Any other page is read as a plan, and no PDF is opened."""
    given = {}

    def work(run, scope):
        if isinstance(found := given.get(scope), Exception):
            raise found
        return found or reading(f"A{100 + int(scope.split(':')[1])}")

    monkeypatch.setattr(READ, "work", work)
    return given


@pytest.fixture
def queued(user, readings):
    def queued(pages=4, *more, carried=False, **config):
        files = InputFile(file="set.pdf", sha256="0" * 64, pages=pages, carried=carried), *more
        return make_job(user, input=ProjectInput(name="Library", files=files), **config)

    return queued


def address(job, page, place=1):
    return reverse("job-sheet", args=[job.pk, place, page])


def poll_of(response):
    found = re.search(r'hx-get="([^"]*so-far[^"]*)"', response.text)
    return found and unescape(found[1])


def test_the_list_grows_by_only_the_rows_that_it_lacks(client, queued):
    job = queued()
    assert "0 of 4 pages read" in read(client, "job-sheets", job)
    shown = client.get(reverse("job", args=[read_pages(job, "1:2").pk]))
    assert "set.pdf p. 1Not read yet A102 PLAN Architectural" in text(shown)
    assert "Findings, callout links and search come once" in text(shown)
    read_pages(job, "1:1", "1:4")
    polled = client.get(poll_of(shown))
    assert text(polled) == "Running 3 of 4 pages read A101 PLAN Architectural A104 PLAN Architectural"
    assert text(client.get(poll_of(polled))) == "Running 3 of 4 pages read"
    assert client.get(reverse("job-sheets-so-far", args=[job.pk]), {"waiting": "?"}).status_code == 400


def test_a_sheet_opens_between_its_neighbours_and_claims_no_absence_of_findings(client, queued):
    job = read_pages(queued(), "1:1", "1:4")
    shown = client.get(address(job, 1), {"box": "1,2,3,4"})
    assert "A101 PLAN 1 of 2 so far A104 →" in text(shown)
    assert "Not checked yet." in text(shown) and "No findings" not in text(shown)
    assert '"width": 1224.0' in unescape(shown.text) and "[[1.0, 2.0, 3.0, 4.0]]" in shown.text
    read_pages(job, "1:2")
    polled = client.get(poll_of(shown))
    assert text(polled) == "Running 1 of 3 so far A102 →"
    assert text(client.get(poll_of(polled))) == "Running 1 of 3 so far"


def test_the_address_of_a_page_that_is_not_read_yet_waits_for_it(client, queued):
    job = read_pages(queued(), "1:1")
    shown = client.get(address(job, 2))
    assert (shown.status_code, "set.pdf p. 2 has not been read yet" in text(shown)) == (409, True)
    assert client.get(poll_of(shown)).status_code == 204
    read_pages(job, "1:2")
    assert client.get(poll_of(shown))["HX-Refresh"] == "true"
    assert {client.get(url).status_code for url in (address(job, 5), address(job, 1, place=2))} == {404}


def test_open_pages_are_told_when_the_set_is_checked_and_are_not_reloaded(client, queued):
    job = read_pages(queued(), "1:1")
    polls = [poll_of(client.get(url)) for url in (address(job, 1), reverse("job-sheets", args=[job.pk]))]
    searched = client.get(reverse("job-search", args=[job.pk]), {"q": "PLAN"})
    assert (searched.status_code, "cannot be searched yet" in text(searched)) == (409, True)
    job.status = JobStatus.QUEUED
    job.save()
    open_job(job, make_analysis(input=job.input))
    for polled in map(client.get, polls):
        assert "The set has now been checked." in text(polled)
        assert not poll_of(polled) and "HX-Refresh" not in polled
    assert "No findings" in text(client.get(address(job, 1)))


def test_gaps_void_sheets_and_a_manuals_pages_say_what_they_are(client, queued, readings):
    readings["1:1"] = Sheet(PageRef("set.pdf", 1), failure="it hung")
    readings["1:2"] = ValueError("unspeakable")
    readings["1:3"] = reading(spec=SpecPage((Quote("08 71 00", BOX),)))
    readings["1:4"] = reading("S101", void=Quote("VOID", BOX), unread=[Unread("A photograph.", BOX)])
    job = read_pages(queued(), *readings)
    assert (
        "set.pdf p. 1 Not known yet Could not be read set.pdf p. 2 Not known yet Could not be read "
        "set.pdf p. 3 Specification 08 71 00 S101 PLAN Structural Not fully read Superseded"
    ) in read(client, "job-sheets", job)
    assert "could not be read: ValueError: unspeakable." in text(client.get(address(job, 2)))
    assert "A photograph. Show the part" in text(client.get(address(job, 4)))


def test_revised_sheets_come_first_and_an_earlier_correction_holds(client, queued, readings):
    revised = InputFile(file="new.pdf", sha256="1" * 64, pages=1, layer=1)
    job = queued(2, revised, carried=True, sheet_fixes=[SheetFix(file="set.pdf", page=2, number="M102")])
    read_pages(job, "1:1", "1:2", "2:1")
    assert (
        "A101 PLAN Architectural A101 PLAN Architectural Carried over M102 PLAN Mechanical Carried over"
    ) in read(client, "job-sheets", job)
    assert "a revised sheet may replace it" in text(client.get(address(job, 1)))


def test_a_cancelled_job_keeps_what_was_read_and_stops_its_polls(client, queued, user):
    job = read_pages(queued(2), "1:1")
    shown = client.get(reverse("job-sheets", args=[job.pk]))
    cancel_job(job=job, user=user)
    polled = client.get(poll_of(shown))
    assert "was cancelled, so no sheet was checked" in text(polled) and text(polled).endswith("p. 2Not read")
    pages = [client.get(url) for url in (address(job, 1), address(job, 2), reverse("job", args=[job.pk]))]
    assert [(page.status_code, poll_of(page)) for page in pages] == [(200, None), (409, None), (200, None)]
    assert "Not checked. The job was cancelled" in text(pages[0])


def test_pages_that_a_full_disk_stopped_are_no_gaps(client, queued):
    job = read_pages(queued(), "1:1")
    job.steps.filter(state=StepState.PENDING).update(state=StepState.FAILED, error=DISK_FULL)
    move(job, JobStatus.ERROR, error=DISK_FULL)
    assert "1 of 4 pages read The job failed" in read(client, "job-sheets", job)


def test_a_drawings_words_stay_text(client, queued, readings):
    job = read_pages(queued(), "1:1")
    listed = reverse("job-sheets", args=[job.pk])
    polls = [poll_of(client.get(url)) for url in (listed, address(job, 1))]
    readings["1:2"] = reading('"><i>', "</template><i>\0", unread=[Unread("<i>", BOX)])
    read_pages(job, "1:2")
    for shown in map(client.get, (*polls, listed, address(job, 2))):
        assert "&lt;i&gt;" in shown.text and "<i>" not in shown.text


def test_only_those_who_may_read_the_job_see_its_pages(client, queued):
    job = read_pages(queued(), "1:1")
    urls = [address(job, 1), address(job, 2), reverse("job-sheets", args=[job.pk])]
    urls += [*(poll_of(client.get(url)) for url in urls), reverse("api:sheets", args=[job.pk])]
    client.force_login(make_user("submitter"))
    assert {client.get(url).status_code for url in urls} == {404}


def test_a_larger_job_takes_no_more_queries_and_no_stored_file_is_opened(client, queued, monkeypatch):
    def queries(job):
        urls = [address(job, 1), reverse("job", args=[job.pk]), reverse("api:sheets", args=[job.pk])]
        urls += [poll_of(client.get(url)) for url in urls[:2]]
        with CaptureQueriesContext(connection) as made:
            assert {client.get(url).status_code for url in urls} == {200}
        return len(made)

    small, large = read_pages(queued(3), "1:1", "1:2"), queued(250)
    read_pages(large, "1:1", "1:2", "1:3", "1:150")
    monkeypatch.setattr(blobs, "read", None)
    assert queries(large) == queries(small)
    second = text(client.get(reverse("job-sheets", args=[large.pk]), {"page": 2}))
    assert "A250" in second and "A101" not in second


def test_the_api_lists_the_same_pages(client, queued):
    job = read_pages(queued(), "1:1", "1:3")
    listed = client.get(reverse("api:sheets", args=[job.pk]), {"offset": 1}).json()
    [only] = listed["results"]
    assert (listed["count"], listed["total"], listed["checked"]) == (2, 4, False)
    assert (only["place"], only["page"], only["sheet"]["file"], only["sheet"]["number"]) == (
        1,
        3,
        "set.pdf",
        "A103",
    )
    checked = open_job(queued(1), make_analysis())
    listed = client.get(reverse("api:sheets", args=[checked.pk])).json()
    assert (listed["checked"], listed["results"][0]["sheet"]["number"]) == (True, "A101")


@pytest.mark.slow
def test_a_reissue_shows_the_pages_that_it_takes_over_at_once_and_where_they_now_are(client, user, tmp_path):
    issuer = Issuer(tmp_path)
    issuer.full(old=[sheet("A101"), sheet("A102")])
    paths = issuer.paths(new=[sheet("A100"), sheet("A102"), sheet("A101")])
    job = read_pages(submit_job(user=issuer.user, paths=paths, project="Library"))
    assert "new.pdf p. 1Not read yet A102 FLOOR PLAN Architectural A101" in read(client, "job-sheets", job)
    assert "new.pdf, page 3" in text(client.get(address(job, 3)))
    assert client.get(f"{address(job, 3)}/2/0_0.png")["Content-Type"] == "image/png"
    assert "A101 FLOOR PLAN ← A100 2 of 3" in text(client.get(address(run_worker(job), 3)))
