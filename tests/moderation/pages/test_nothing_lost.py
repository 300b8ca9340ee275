"""In a browser: no key does what was not meant, and nothing typed or drawn is lost."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from moderation.flags.models import Flag
from moderation.flags.service import flag
from moderation.queue.seniors import reassign
from review.reports.current import current_report
from tests.moderation.pages.test_keyboard import TYPED, job_of, press, user  # noqa: F401
from tests.moderation.pages.test_two_moderators import after, button, queries_beside_the_browser  # noqa: F401
from tests.review.factories import decide_on, make_user
from tests.review.pages.browsing import item_of, item_url, stored_input
from tests.review.published import flag_on, published_job

PASSWORD = "lintel-over-door"


@pytest.fixture
def visit(live_server, page, user):  # noqa: F811
    def open_item(address):
        with page.expect_response("**/hold"):
            page.goto(live_server.url + address)

    return open_item


def comment(page):
    return page.get_by_role("textbox", name="Comment")


def sign_in_again(page, who):
    page.get_by_label("Username").fill(who.username)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()


@pytest.mark.slow
def test_the_buttons_on_a_reported_miss_do_what_they_say(page, visit):
    job = published_job()
    for words, said in (("Not a miss", "Not a miss"), ("Record the miss", "Recorded as a miss")):
        item = flag(user=job.submitted_by, job=job, issue_id=None, reason="missing_finding", notes=words)
        visit(f"/moderation/items/{item.pk}")
        button(page, words).click()
        button(page, "Publish").click()
        expect(page.get_by_role("status")).to_contain_text(f"{said}: Reported missing")
    published = [(amendment.title, amendment.outcome) for amendment in current_report(job).amendments]
    assert published == [("Reported missing: Record the miss", "missed")]


@pytest.mark.slow
def test_stray_keys_publish_nothing(page, visit):
    job = published_job(input=stored_input())
    flag_on(job)
    visit(item_url(job))
    for keys in (["c", "Enter", " ", "u", "p"], ["u"], ["r", "7"]):
        for key in keys:
            page.keyboard.press(key)
        expect(page.get_by_role("dialog", name="Publish")).to_contain_text("cannot be undone")
        page.keyboard.press("Escape")
    assert job.versions.count() == 1
    for key in ("r", "3", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("**/report")
    assert (job.versions.count(), item_of(job).latest.reason_code) == (2, "not_a_contradiction")


@pytest.mark.slow
def test_letters_typed_while_a_decision_saves_or_a_claim_is_lost_are_no_shortcuts(page, visit):
    job = job_of([1, 2, 3])
    visit(item_url(job))
    held = []
    page.route(f"**{item_url(job)}", lambda route: held.append(route), times=1)
    page.keyboard.press("c")
    page.keyboard.press("n")
    page.keyboard.type("one ")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.get_by_role("status")).to_contain_text("Confirmed: Callout 1")
    page.keyboard.type(TYPED)
    expect(comment(page)).to_have_value(f"one {TYPED}")
    press(page, "Escape", "c", then=2)
    assert (item_of(job).latest.comment, item_of(job, 2).latest) == (f"one {TYPED}", None)

    page.keyboard.press("n")
    senior = make_user("senior_moderator")
    reassign(user=senior, item=item_of(job, 2), to=senior)
    after(page, 20, "**/hold")
    expect(button(page, "Confirm")).to_be_disabled()
    page.keyboard.type("z?", delay=50)
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Escape", "j", then=3)
    assert item_of(job).decided


@pytest.mark.slow
def test_what_was_typed_comes_back_with_its_item(page, visit):
    job = job_of([1, 2])
    visit(item_url(job))
    comment(page).fill(TYPED)
    page.locator("summary", has_text="Correct the finding").click()
    page.get_by_label("Severity", exact=True).select_option("low")
    press(page, "Escape", "j", then=2)
    expect(comment(page)).to_be_empty()
    press(page, "k", then=1)
    expect(comment(page)).to_have_value(TYPED)
    page.reload()
    expect(page.get_by_label("Severity", exact=True)).to_be_visible()
    press(page, "c", then=2)
    assert (item_of(job).latest.comment, item_of(job).payload.severity) == (TYPED, "low")
    press(page, "k", then=1)
    expect(comment(page)).to_be_empty()
    page.keyboard.press("z")
    expect(comment(page)).to_have_value(TYPED)
    button(page, "Discard").click()
    expect(comment(page)).to_be_empty()


@pytest.mark.slow
def test_a_draft_does_not_overwrite_what_was_changed_since(page, visit, user):  # noqa: F811
    job = job_of([1])
    visit(item_url(job))
    page.keyboard.press("e")
    page.get_by_label("Title").fill("Mine")
    decide_on(job, user, corrections={"title": {"from": item_of(job).payload.title, "to": "Newer"}})
    page.reload()
    expect(page.get_by_text("You had typed: Mine")).to_be_visible()
    expect(page.get_by_label("Title")).to_have_value("Newer")


@pytest.mark.slow
def test_a_form_outlasts_its_sign_in(live_server, page, visit):
    who, job, done = make_user(password=PASSWORD), job_of([1, 2]), published_job()
    page.goto(f"{live_server.url}/jobs/{done.pk}/report")
    page.get_by_text("Flag a missing finding").click()
    page.get_by_label("What did the check miss").fill(f"{TYPED}\nDoor 101")
    Session.objects.all().delete()
    page.get_by_role("button", name="Send to a moderator").last.click()
    sign_in_again(page, who)
    button(page, "Send it again").click()
    expect(page.get_by_role("status")).to_contain_text("Your flag is with the moderators")
    assert Flag.objects.get().notes.splitlines() == [TYPED, "Door 101"]

    visit(item_url(job))
    comment(page).fill(TYPED)
    Session.objects.all().delete()
    press(page, "Escape", "c", then=1)
    with page.context.expect_page() as tab:
        page.get_by_role("link", name="Sign in in another tab").click()
    sign_in_again(tab.value, who)
    tab.value.wait_for_url(f"{live_server.url}/")
    press(page, "c", then=2)
    assert item_of(job).latest.comment == TYPED
    button(page, "Sign out").click()
    page.wait_for_url("**/sign-in")
    assert item_of(job, 2).holder is None


@pytest.mark.slow
def test_the_screen_says_when_its_item_is_gone(page, visit):
    job = job_of([1])
    visit(item_url(job))
    page.route("**/hold", lambda route: route.fulfill(status=404))
    after(page, 20, "**/hold")
    expect(page.get_by_text("This item is gone")).to_be_visible()
    expect(button(page, "Confirm")).to_be_disabled()
