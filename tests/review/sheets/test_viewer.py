import re

import pytest
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from pipeline.sample import kit
from review.lifecycle.submit import submit_job
from tests.drawn import save
from tests.review.factories import run_worker
from tests.review.reissue.issuing import sheet
from tests.review.sheets.partway import read_pages

VIEW = "document.querySelector('sheet-view')"


@pytest.fixture(scope="module", autouse=True)
def queries_beside_the_browser():
    """The browser's event loop shares this thread, and Django would take that for async code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.mark.slow
def test_a_reader_follows_a_callout_comes_back_and_draws_a_box(live_server, client, job, page):
    name, complaints, levels = settings.SESSION_COOKIE_NAME, [], set()
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    # A breach of the content security policy is reported here.
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("request", lambda request: levels.update(re.findall(r"/sheets/1/1/(\d+)/", request.url)))
    page.goto(f"{live_server.url}/jobs/{job.pk}/sheets/1/2")
    page.wait_for_selector("sheet-view[ready]")

    page.locator("sheet-view").get_by_role("link", name="5/A501").click()
    expect(page.get_by_role("heading", name="A501 DETAILS")).to_be_visible()
    page.wait_for_selector("sheet-view[ready]")
    expect(page.locator(".quote")).to_be_in_viewport(ratio=1)
    assert len(levels) == 1, "Coarser levels are slow to draw, and must wait until the view moves."
    with page.expect_request(re.compile(rf"/sheets/1/1/[^{min(levels)}]/")):
        page.keyboard.press("w")

    page.go_back()
    page.wait_for_selector("sheet-view[ready]")
    [callout] = page.evaluate(f"JSON.parse({VIEW}.dataset.boxes)")
    shown = page.locator(".quote").bounding_box()
    page.evaluate(f"{VIEW}.toggleAttribute('drawing')")
    page.evaluate("addEventListener('boxdrawn', e => drawn = e.detail.box)")
    page.mouse.move(shown["x"], shown["y"])
    page.mouse.down()
    page.mouse.move(shown["x"] + shown["width"], shown["y"] + shown["height"], steps=4)
    page.mouse.up()
    assert page.evaluate("drawn") == pytest.approx(callout, abs=1.5)

    page.evaluate("kept = []; addEventListener('keydown', e => e.defaultPrevented || kept.push(e.key))")
    page.get_by_role("application").press_sequentially("asdrf0jk")
    assert "".join(page.evaluate("kept")) == "asdrf0jk"
    page.keyboard.press("]")
    expect(page.get_by_role("heading", name="A501 DETAILS")).to_be_visible()
    page.wait_for_selector("sheet-view[ready]")
    assert not complaints


@pytest.mark.slow
def test_the_report_leads_to_a_table_that_nothing_used_and_a_key_switches_the_layer(
    live_server, client, user, page, tmp_path
):
    paper = kit.sheet("M601", "SCHEDULES")
    kit.table(
        paper, (100, 100), "SOUND SCHEDULE", ["MARK", "DB"], [["S-1", "50"], ["S-2", "45"], ["S-3", "40"]]
    )
    job = run_worker(submit_job(user=user, paths=[save(tmp_path / "set.pdf", paper)]))
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    page.goto(live_server.url + reverse("job-report", args=[job.pk]))
    page.get_by_role("row", name="SOUND SCHEDULE").get_by_role("link", name="M601").click()
    marks = [page.get_by_title(words) for words in ("Not checked: SOUND", "Understood: Table SOUND")]
    for mark in marks:
        expect(mark).to_be_visible()
    page.keyboard.press("c")
    for mark in marks:
        expect(mark).to_be_hidden()


@pytest.mark.slow
def test_sheets_arrive_without_taking_the_focus_or_the_view(live_server, client, user, page, tmp_path):
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    path = save(tmp_path / "set.pdf", *(sheet(f"A10{number}") for number in (1, 2, 3, 4)))
    job = read_pages(submit_job(user=user, paths=[path]), "1:1")
    page.set_viewport_size({"width": 820, "height": 400})
    page.goto(f"{live_server.url}/jobs/{job.pk}")
    first = page.get_by_role("link", name="A101 FLOOR PLAN")
    first.focus()
    read_pages(job, "1:3")
    expect(page.get_by_role("link", name="A103 FLOOR PLAN")).to_be_visible()
    expect(page.locator(".so-far tbody tr:visible")).to_have_count(3)
    expect(first).to_be_focused()
    expect(first).to_be_in_viewport()

    page.keyboard.press("Enter")
    page.wait_for_selector("sheet-view[ready]")
    page.evaluate("notReloaded = true")
    page.get_by_role("link", name="Next sheet: A103").focus()
    read_pages(job, "1:2")
    expect(page.get_by_role("link", name="Next sheet: A102")).to_be_focused()
    run_worker(job)
    settled = page.get_by_role("link", name="Show this sheet with its findings")
    expect(settled).to_be_visible()
    assert page.evaluate("notReloaded")
    settled.click()
    expect(page.get_by_role("searchbox")).to_be_visible()
