"""No button of an RFI loses what was typed, and a slow download shows its progress and then arrives."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from review.downloads.building import build_download
from review.downloads.models import Download
from review.rfis.editing import edit_rfi, set_status
from tests.chromium import browser, page  # noqa: F401
from tests.moderation.pages.test_keyboard import user  # noqa: F401
from tests.moderation.pages.test_two_moderators import queries_beside_the_browser  # noqa: F401
from tests.review.downloading import build_waiting
from tests.review.factories import make_finding
from tests.review.rfis.jobs import one_rfi, published

# ruff: noqa: F811


@pytest.fixture
def rfi(live_server, page, user):
    rfi = one_rfi(user)
    page.goto(f"{live_server.url}/rfis/{rfi.pk}")
    return rfi


def field(page, name):
    return page.get_by_label(name, exact=True)


def press(page, name, then):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("main")).to_contain_text(then)


@pytest.mark.slow
def test_edits_and_an_answer_outlast_every_button(page, rfi):
    field(page, "Question").fill("Typed before sending?")
    press(page, "Mark as sent", "is marked sent")
    field(page, "Answer").fill("Half an answer")
    field(page, "Cost impact").fill("$900")
    press(page, "Close", "Give a reason")
    expect(field(page, "Cost impact")).to_have_value("$900")
    field(page, "Reason for the revision").fill("Priced")
    press(page, "Save as revision 1", "is not recorded yet")
    expect(field(page, "Answer")).to_have_value("Half an answer")
    press(page, "Close", "is marked closed")
    rfi.refresh_from_db()
    assert (rfi.question, rfi.cost_impact, rfi.answer) == ("Typed before sending?", "$900", "Half an answer")
    assert (rfi.status, rfi.revision) == ("closed", 1)
    press(page, "Reopen", "is marked answered")


@pytest.mark.slow
def test_edits_outlast_a_colleagues_change_and_a_link(page, rfi, user):
    field(page, "Question").fill("Mine?")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="RFI log").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    edit_rfi(rfi=rfi, user=user, version=1, subject="Theirs")
    press(page, "Close", "has changed since you read it")
    press(page, "Close", "is marked closed")
    rfi.refresh_from_db()
    assert (rfi.subject, rfi.question) == ("Theirs", "Mine?")


@pytest.mark.slow
def test_recording_an_answer_saves_the_edits_too(page, rfi, user):
    set_status(rfi=rfi, user=user, version=1, status="sent")
    page.reload()
    for name, words in (
        ("Answer", "Yes"),
        ("Schedule impact", "2 days"),
        ("Reason for the revision", "Late"),
    ):
        field(page, name).fill(words)
    press(page, "Record the answer", "is marked answered")
    rfi.refresh_from_db()
    assert (rfi.answer, rfi.schedule_impact) == ("Yes", "2 days")


@pytest.mark.slow
def test_the_log_keeps_ticks_on_saving_and_the_firm_on_sending(live_server, page, rfi):
    page.goto(f"{live_server.url}/projects/{rfi.project_id}/rfis")
    field(page, "Tick RFI-001").check()
    field(page, "Days to answer").fill("7")
    press(page, "Save", "Saved.")
    field(page, "Your firm").fill("A firm")
    press(page, "Mark the ticked drafts as sent", "1 RFI marked as sent")
    rfi.refresh_from_db()
    assert (rfi.status, rfi.firm) == ("sent", "A firm")


@pytest.mark.slow
def test_a_slow_zip_shows_its_progress_and_then_arrives(live_server, page, user, monkeypatch):
    monkeypatch.setattr("review.downloads.responses.BROWSER_WAIT", 0)
    monkeypatch.setattr("review.downloads.building.TURN", 0)
    job = published(user, [make_finding(1), make_finding(2)])
    page.goto(f"{live_server.url}/jobs/{job.pk}/rfis")
    page.get_by_role("link", name="Download the PDFs").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    build_download(Download.objects.get().pk)
    expect(page.get_by_text("1 of 2 PDFs are made")).to_be_visible()
    with page.expect_download() as arriving:
        build_waiting()
    assert arriving.value.suggested_filename == "rfis.zip"
    assert ZipFile(arriving.value.path()).namelist() == ["RFI-001.pdf", "RFI-002.pdf"]
