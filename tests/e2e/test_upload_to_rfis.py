import json
import re
import signal

import pytest
from playwright.sync_api import expect

# The gate should have something to hold, however the sample's faults are ranked.
STRICTER_POLICY = """
from review.gate.policy import current_policy
policy = current_policy()
policy.blocking_severities.append("medium")
policy.save()
"""
COMMENT = "Issued as a sketch on Friday."


@pytest.mark.timeout(300)
def test_a_set_goes_from_upload_to_rfis_and_a_restart_mid_review_loses_nothing(deployment, page, sample_set):
    app = deployment
    app.start()
    app.run("manage", "shell", "-c", STRICTER_POLICY).check_returncode()
    token = app.token("watcher", "moderator")
    sign_in(page, app)
    job = upload(page, sample_set)
    page.get_by_role("link", name="Open the review").click()
    queue = app.api(f"jobs/{job}/review", token)["queue"]
    confirmed, rejected, *rest = [item["payload"] for item in queue if item["blocking"]]
    assert rest

    open_item(page, confirmed)
    assert_crop_shows(page)
    decide(page, "Confirm", confirmed)
    open_item(page, rejected)
    page.get_by_label("Comment").fill(COMMENT)
    page.get_by_label("Reason for rejecting").select_option("not_a_contradiction")
    decide(page, "Reject", rejected)
    before = app.api(f"jobs/{job}/review", token)

    app.stop(signal.SIGKILL)
    app.start()

    assert "Password:" not in app.output
    assert app.api(f"jobs/{job}/review", token) == before
    open_item(page, rejected)  # still signed in
    expect(page.get_by_role("region", name="History")).to_contain_text(COMMENT)
    finalize(page)
    expect(page.get_by_role("alert")).to_contain_text(rest[0]["title"])
    for finding in rest:
        open_item(page, finding)
        decide(page, "Confirm", finding)
    finalize(page)
    page.get_by_role("link", name="Read the RFIs").click()

    rfis = page.get_by_role("article")
    for finding in (confirmed, *rest):
        expect(rfis.filter(has_text=finding["issue_id"])).to_contain_text("Confirmed")
    expect(rfis.filter(has_text=rejected["issue_id"])).to_have_count(0)
    assert_crop_shows(page)
    shown = rfis.count()
    report = downloaded_report(page)
    assert shown == len({rfi["rfi_id"] for rfi in report["rfis"]})
    assert COMMENT in json.dumps(report["suppressed_issues"])
    assert "Traceback" not in app.output


def sign_in(page, app):
    page.goto(app.url)
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(app.printed(r"Password: (\S+)"))
    page.get_by_role("button", name="Sign in").click()


def upload(page, path):
    page.get_by_role("link", name="Upload a set").click()
    page.get_by_label("Drawing files").set_input_files(path)
    page.get_by_role("button", name="Check this set").click()
    page.wait_for_url(re.compile(r"/jobs/\d+$"))
    return page.url.rpartition("/")[2]


def open_tab(page, name):
    page.get_by_role("navigation", name="This job").get_by_role("link", name=name).click()


def open_item(page, finding):
    open_tab(page, "Review")
    page.get_by_role("region", name="Blocking").get_by_role("link", name=finding["title"], exact=True).click()


def decide(page, button, finding):
    page.get_by_role("button", name=button, exact=True).click()
    expect(page.get_by_role("status")).to_contain_text(finding["title"])


def finalize(page):
    open_tab(page, "Review")
    page.get_by_role("button", name="Finalize review").click()


def assert_crop_shows(page):
    crop = page.get_by_role("img", name="with the quote boxed").first
    crop.scroll_into_view_if_needed()
    assert crop.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def downloaded_report(page):
    open_tab(page, "Report")
    with page.expect_download() as download:
        page.get_by_role("link", name="conflicts.json").click()
    return json.loads(download.value.path().read_text())
