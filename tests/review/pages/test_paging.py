import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from review.pages import paging, rfi_log
from tests.chromium import browser, page  # noqa: F401
from tests.moderation.pages.test_two_moderators import queries_beside_the_browser, sign_in  # noqa: F401
from tests.review.factories import decide_on, gated_job, make_finding
from tests.review.pages.browsing import stored_input, text
from tests.review.rfis.jobs import published, slip


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr(paging, "ROWS_A_PAGE", 2)


def findings(count):
    return [make_finding(number) for number in range(1, count + 1)]


def test_the_report_has_each_finding_on_one_page_and_opens_at_any(client, moderator):
    job = gated_job([*findings(3), slip(4), slip(5)])
    decide_on(job, moderator, 1, "reject", reason_code="duplicate")

    def shown(**query):
        html = client.get(reverse("job-report", args=[job.pk]), query).text
        return [int(number) for number in re.findall(r' id="AGENT-(\d+)"', html)]

    assert [shown(page=number) for number in (1, 2, 3)] == [[2, 3], [4, 5], [1]]
    assert [shown(at=at) for at in ("AGENT-0005", "suppressed", "nothing")] == [[4, 5], [1], [2, 3]]


def test_the_log_counts_every_page_and_its_buttons_come_back_to_theirs(client, moderator):
    job = published(moderator, findings(3))
    *_, last = job.project.rfis.all()
    log, send = (
        reverse(name, args=[job.project_id]) + "?show=ours&page=2" for name in ("rfi-log", "rfi-send")
    )
    shown = client.get(log)
    assert re.findall(r'name="rfi-(\d+)"', shown.text) == [str(last.pk)]
    assert all(words in text(shown) for words in ("3 RFIs", "all 3 PDFs", "Those of the whole log"))
    assert send.replace("&", "&amp;") in shown.text
    assert client.post(send, {f"rfi-{last.pk}": last.version}).url == log
    assert f'id="{last.rfi_id}"' in client.get(reverse("job-rfis", args=[job.pk]), {"at": last.rfi_id}).text


def test_the_log_can_be_listed_whole_to_join_drafts_of_different_pages(client, moderator):
    job = published(moderator, findings(3))
    log = reverse("rfi-log", args=[job.project_id])
    assert f'href="{log}?show=ours&amp;page=all"' in client.get(log, {"show": "ours"}).text
    whole = client.get(log, {"page": "all"})
    first, _, last = re.findall(r'name="(rfi-\d+)" value="(\d+)"', whole.text)
    client.post(reverse("rfi-join", args=[job.project_id]) + "?page=all", dict([first, last]))
    assert job.project.rfis.count() == 2
    assert client.get(log, {"page": "all", "show": "overdue"}).status_code == 200


def test_a_job_s_rfis_say_at_the_top_which_of_them_the_page_has(client, moderator):
    job = published(moderator, findings(3))
    assert "This page has 1 to 2 of 3" in text(client.get(reverse("job-rfis", args=[job.pk])))


def test_a_long_list_s_items_keep_their_numbers(client, moderator, monkeypatch):
    monkeypatch.setattr(rfi_log, "MOST_ITEMS", 1)
    job = published(moderator, [slip(number) for number in (1, 2, 3)])
    assert "See all 3" in text(client.get(reverse("job-rfis", args=[job.pk])))
    second = client.get(reverse("rfi", args=[job.project.rfis.get().pk]), {"page": 2})
    assert re.findall(r"<h3>(\d+)\. ", second.text) == ["3"]


@pytest.mark.slow
def test_a_link_that_names_no_page_finds_its_finding(live_server, page, moderator):  # noqa: F811
    job = gated_job(findings(5), input=stored_input())
    sign_in(page, live_server.url, moderator)
    page.goto(f"{live_server.url}/jobs/{job.pk}/report#AGENT-0005")
    expect(page.locator("#AGENT-0005")).to_be_in_viewport()
    page.get_by_role("link", name="Callout 1 points").click()
    expect(page.locator("#AGENT-0001")).to_be_in_viewport()
