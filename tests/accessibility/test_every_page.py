"""Every page of the URL table in Chromium, under axe and the content security policy."""

import pytest
from django.conf import settings
from django.urls import reverse

from review.jobs.models import Job
from tests.accessibility.addresses import admin_pages, app_pages
from tests.chromium import watched_page
from tests.review.downloading import output_file
from tests.review.reissue.lettered import addendum_pages


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_no_page_has_a_serious_violation_or_scrolls_sideways(
    live_server, rows, client, page, violations, tmp_path
):
    def seen_by(name, urls):
        client.force_login(rows.users[name])
        cookie = client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": live_server.url}])
        return [line for url in urls for line in violations(live_server.url + url)]

    client.force_login(rows.users["admin"])
    urls = [
        *app_pages(client, rows, tmp_path),
        *addendum_pages(tmp_path / "issues"),
        *admin_pages(client),
        "/no-such-page",
    ]
    assert reverse("job-item", args=[rows.job_id, rows.item_id]) in urls
    report = tmp_path / "report.html"
    report.write_bytes(output_file(Job.objects.get(pk=rows.done_id), report.name).read_bytes())

    found = violations(report.as_uri()) + violations(live_server.url + reverse("admin:login"))
    found += seen_by("admin", urls)
    # A moderator has asked about the owner's flag.
    found += seen_by("owner", [reverse("jobs"), reverse("job-flags", args=[rows.done_id])])
    assert not found, "\n".join(found)


def test_axe_finds_a_picture_without_words(violations, tmp_path):
    (tmp_path / "bad.html").write_text('<html lang="en"><title>Bad</title><img src="data:,">')
    laptop, tablet = violations((tmp_path / "bad.html").as_uri())
    assert "image-alt" in laptop and "image-alt" in tablet


def test_a_page_too_wide_for_a_tablet_is_found(violations, tmp_path):
    (tmp_path / "wide.html").write_text('<html lang="en"><title>Wide</title><p style="width: 900px">Wide')
    light, _ = violations((tmp_path / "wide.html").as_uri())
    assert light.endswith("at 820, light: html scrolls 88 px sideways")


def test_an_inline_script_is_refused_and_fails_a_browser_test(live_server, browser):
    with pytest.raises(AssertionError, match="Content Security Policy"), watched_page(browser) as page:
        page.goto(live_server.url + reverse("login"))
        with page.expect_console_message(lambda message: message.type == "error"):
            page.evaluate("document.body.setAttribute('onclick', 'ran = true'); document.body.click()")


def test_a_request_to_another_server_fails_a_browser_test(browser):
    with pytest.raises(AssertionError, match="another host"), watched_page(browser) as page:
        # The test answers both addresses itself, so nothing leaves the browser.
        html = '<img src="http://localhost:8002/picture">'
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=html))
        page.goto("http://localhost:8001/")
