import json
import re
import signal
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pymupdf
import pytest
from playwright.sync_api import expect

from tests.e2e.keyboard import download, go, press, type_in
from tests.smtp import smtp  # noqa: F401

# ruff: noqa: F811

# The gate should have something to hold, however the sample's faults are ranked.
STRICTER_POLICY = """
from review.gate.policy import current_policy
policy = current_policy()
policy.blocking_severities.append("medium")
policy.save()
"""
COMMENT = "Issued as a sketch on Friday."
OWN_TITLE = "The duct meets the girder"
SENDER, ARCHITECT, OWNER = "pat@builder.example", "ann@design.example", "bo@owner.example"


@pytest.mark.timeout(300)
def test_an_uploaded_set_gives_an_rfi_that_arrives_by_email(team_app, page, sample_set, smtp):
    team_app.environment |= {"EMAIL_URL": smtp.url, "AGENT_REQUIRE_REVIEW": "false"}
    team_app.start()
    sign_in(page, team_app)
    upload(page, sample_set)
    page.get_by_role("link", name="Read the RFIs").click()
    page.get_by_role("link", name="Edit RFI-001").click()
    page.get_by_role("button", name="Send…").click()
    page.wait_for_url("**/send")
    sending = page.url
    page.get_by_role("link", name="Directory").click()
    page.get_by_label("Email").first.fill(SENDER)
    page.get_by_role("group", name="Add a contact").get_by_label("Email").fill(ARCHITECT)
    page.get_by_role("button", name="Save the directory").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    page.goto(sending)
    page.get_by_role("button", name="Send the email").dblclick()
    assert "RFI-001" in words_attached(arrived(page, smtp))


@pytest.mark.slow
@pytest.mark.timeout(400)
def test_a_set_goes_by_keyboard_from_review_to_a_sent_rfi_and_a_restart_loses_nothing(
    deployment, page, sample_set, smtp
):
    app = deployment
    app.environment["EMAIL_URL"] = smtp.url
    app.start()
    app.run("manage", "shell", "-c", STRICTER_POLICY).check_returncode()
    token = app.token("watcher", "moderator")
    sign_in(page, app)
    job = upload(page, sample_set)
    # The page reloads when the check ends, which would pass for the next link's navigation.
    page.get_by_role("link", name="Open the review").wait_for()
    correct_sheet(page, "S501", "S502")
    go(page.get_by_role("link", name="Open the review"))
    queue = app.api(f"jobs/{job}/review", token)["queue"]
    confirmed, rejected, *rest = [item["payload"] for item in queue if item["blocking"]]
    assert rest

    open_item(page, confirmed)
    expect(page.get_by_role("region", name="Evidence").locator("sheet-view[ready]").first).to_be_visible()
    decide(page, confirmed, "c")
    page.keyboard.press("n")
    page.keyboard.type(COMMENT)
    decide(page, rejected, "Escape", "r", "3")
    add_finding(page, "W16X26", "SD-2")
    before = app.api(f"jobs/{job}/review", token)

    app.stop(signal.SIGKILL)
    app.start()

    assert "Password:" not in app.output
    assert app.api(f"jobs/{job}/review", token) == before
    open_item(page, rejected)  # still signed in
    expect(page.get_by_role("region", name="History")).to_contain_text(COMMENT)
    finalize(page)
    expect(page.get_by_role("alert")).to_contain_text(rest[0]["title"])
    open_item(page, rest[0])
    for finding in rest:
        decide(page, finding, "c")
    finalize(page)
    expect(page.get_by_role("main")).to_contain_text("that nobody decided")
    go(page.get_by_role("button", name="Finalize anyway"))
    go(page.get_by_role("link", name="Read the RFIs"))

    rfis = page.get_by_role("article")
    for finding in (confirmed, *rest):
        expect(rfis.filter(has_text=finding["issue_id"])).to_contain_text("Confirmed")
    expect(rfis.filter(has_text=rejected["issue_id"])).to_have_count(0)
    assert_crop_shows(page)
    shown = rfis.count()
    assert_rfis_download(page, shown)
    report = downloaded_report(page)
    [own] = [finding for finding in report["validated_issues"] if finding["title"] == OWN_TITLE]
    assert own["sheets"] == ["S502", "M101"]
    assert shown == len({rfi["rfi_id"] for rfi in report["rfis"]})
    assert COMMENT in json.dumps(report["suppressed_issues"])

    open_tab(page, "RFIs")
    send_rfi(page, rfis.filter(has_text=OWN_TITLE), smtp)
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
    go(page.get_by_role("navigation", name="This job").get_by_role("link", name=name))


def correct_sheet(page, number, corrected):
    open_tab(page, "Sheets")
    go(page.get_by_role("rowheader").get_by_role("link", name=number))
    press(page.get_by_text("Correct this sheet"))
    type_in(page.get_by_label("Sheet number"), corrected)
    go(page.get_by_role("button", name="Save and check again"))
    expect(page.get_by_role("region", name="Corrected sheets")).to_contain_text("Closed")


def open_item(page, finding):
    open_tab(page, "Review")
    go(page.get_by_role("region", name="Blocking").get_by_role("link", name=finding["title"], exact=True))


def decide(page, finding, *keys):
    expect(page.get_by_role("heading", name=finding["title"], exact=True)).to_be_visible()
    for key in keys:
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text(finding["title"])


def add_finding(page, *quotes):
    with page.expect_navigation(url="**/findings/new?sheet=*"):
        page.keyboard.press("f")
    for quote in quotes:
        expect(page.get_by_label("Find text to box")).to_be_focused()
        type_in(page.get_by_label("Find text to box"), quote)
        go(page.get_by_role("button", name="Find", exact=True))
        go(page.get_by_role("list", name="Lines found").get_by_role("button", name=quote).last)
    type_in(page.get_by_label("Title"), OWN_TITLE)
    type_in(page.get_by_label("Description"), "There is no room for both.")
    go(page.get_by_role("button", name="Add the finding"))
    expect(page.get_by_role("status")).to_contain_text("Your finding is added")


def finalize(page):
    open_tab(page, "Review")
    go(page.get_by_role("button", name="Finalize review"))


def assert_crop_shows(page):
    crop = page.get_by_role("img", name="with the quote boxed").first
    crop.scroll_into_view_if_needed()
    assert crop.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def assert_rfis_download(page, count):
    bundle = ZipFile(BytesIO(download(page.get_by_role("link", name="Download the PDFs"))))
    assert len([name for name in bundle.namelist() if name.endswith(".pdf")]) == count
    own = page.get_by_role("article").filter(has_text=OWN_TITLE)
    with pymupdf.open(stream=download(own.get_by_role("link", name="PDF of"))) as pdf:
        assert OWN_TITLE in pdf[0].get_text()
    go(page.get_by_role("link", name="RFI log"))
    assert OWN_TITLE in cells(download(page.get_by_role("link", name="Log (XLSX)")))
    assert OWN_TITLE in download(page.get_by_role("link", name="Log (CSV)")).decode()
    page.go_back()


def send_rfi(page, article, smtp):
    """Only email addresses are typed, each once."""
    number, subject = article.get_by_role("heading", level=2).inner_text().split(": ", 1)
    go(article.get_by_role("link", name=f"Edit {number}"))
    go(page.get_by_role("button", name="Send…"))
    expect(page.get_by_role("main")).to_contain_text("The directory has no email address")
    sending = page.url
    go(page.get_by_role("link", name="Directory"))
    type_in(page.get_by_label("Email").first, SENDER)
    type_in(page.get_by_role("group", name="Add a contact").get_by_label("Email"), ARCHITECT)
    go(page.get_by_role("button", name="Save the directory"))
    page.goto(sending)
    type_in(page.get_by_label("Copy to"), OWNER)
    go(page.get_by_role("button", name="Send the email"))

    got = arrived(page, smtp)
    assert got.recipients == [ARCHITECT, OWNER]
    assert got.message["Subject"].endswith(f"{number}: {subject}")
    assert SENDER in got.message["Reply-To"]
    assert download(page.get_by_role("link", name="That email")) == got.data
    printed = words_attached(got)
    assert all(words in printed for words in (number, subject, ARCHITECT, SENDER))
    assert "Draft" not in printed


def arrived(page, smtp):
    expect(page.get_by_role("region", name="What went out")).to_contain_text("Emailed")
    [got] = [mail for mail in smtp.received if ARCHITECT in mail.recipients]
    return got


def words_attached(mail):
    [attached] = mail.message.iter_attachments()
    with pymupdf.open(stream=attached.get_content()) as pdf:
        return " ".join(" ".join(sheet.get_text() for sheet in pdf).split())


def downloaded_report(page):
    """Its other files are downloaded too, and each must hold the reviewer's own finding."""
    open_tab(page, "Report")
    links = page.get_by_role("navigation", name="Downloads").get_by_role("link")
    files = {link.inner_text(): download(link) for link in links.all()}
    assert OWN_TITLE in files["report.html"].decode()
    assert OWN_TITLE in cells(files["findings.xlsx"])
    with pymupdf.open(stream=files["marked-up.pdf"]) as pdf:
        assert any(OWN_TITLE in str(note.info) for sheet in pdf for note in sheet.annots())
    return json.loads(files["conflicts.json"])


def cells(workbook):
    return {
        cell for sheet in openpyxl.load_workbook(BytesIO(workbook)) for row in sheet.values for cell in row
    }
