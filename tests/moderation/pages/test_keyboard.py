import pytest
from playwright.sync_api import expect

from moderation.pages.similar import FEW
from moderation.queue.claims import claim
from tests.e2e.app import wait_for
from tests.moderation.pages.test_two_moderators import queries_beside_the_browser, sign_in  # noqa: F401
from tests.review.factories import decide_on, gated_job, make_finding, make_user
from tests.review.pages.browsing import item_of, item_url, stored_input

#: Every letter of it is a key.
TYPED = "curs qz aw?"


@pytest.fixture
def user(live_server, page):
    user = make_user()
    sign_in(page, live_server.url, user)
    page.set_viewport_size({"width": 1366, "height": 650})
    return user


def job_of(numbers, **options):
    return gated_job([make_finding(number) for number in numbers], input=stored_input(), **options)


def press(page, *keys, then):
    for key in keys:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name=f"Callout {then} points")).to_be_visible()
    page.wait_for_load_state()


@pytest.mark.slow
def test_a_job_is_reviewed_by_keyboard_alone(live_server, page, user):
    colleague, submitter = make_user(), make_user("submitter")
    decide_on(job_of([5], user=submitter), colleague, 5)
    job = job_of(range(1, 8), user=submitter)
    page.goto(f"{live_server.url}/jobs/{job.pk}/review")
    press(page, "j", then=1)
    expect(page.get_by_role("button", name="Confirm", exact=True)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    press(page, "c", "Escape", "w", then=1)
    expect(page.get_by_role("button", name="Back to the box")).to_be_visible()
    ahead = page.wait_for_selector(".ahead sheet-view", state="attached")
    assert item_of(job, 2).holder is None

    press(page, "u", then=2)
    assert ahead.is_visible(), "what was drawn ahead is what is shown"
    press(page, "z", then=1)
    wait_for(lambda: item_of(job, 2).holder is None)
    press(page, "c", then=2)
    page.keyboard.press("n")
    page.keyboard.type(TYPED)
    press(page, "Escape", "r", "7", then=3)
    press(page, "s", then=4)
    page.keyboard.press("q")
    page.keyboard.type("Which sheet?")
    page.keyboard.press("Escape")
    press(page, "q", then=5)
    press(page, "a", then=6)
    press(page, "t", "u", then=4)
    page.keyboard.press("q")
    page.keyboard.type("A502")
    page.keyboard.press("Escape")
    page.keyboard.press("q")

    expect(page.get_by_role("heading", name="7 of 7 blocking items decided")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("Clarified: Callout 4")
    states = [item_of(job, number).latest.review_state for number in range(1, 8)]
    assert states == ["confirmed", "rejected", "unsure", "clarified", "confirmed", "unsure", "unsure"]
    assert (item_of(job, 2).latest.reason_code, item_of(job, 2).latest.comment) == ("duplicate", TYPED)
    while not page.evaluate("document.activeElement.textContent === 'Finalize review'"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/jobs/{job.pk}/finalize")
    while page.evaluate("document.activeElement.name") != "firm":
        page.keyboard.press("Tab")
    page.keyboard.type("Sample Builders")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/jobs/{job.pk}")
    job.refresh_from_db()
    assert job.status == "finalizing"


@pytest.mark.slow
def test_a_decision_that_is_refused_or_lost_stays_on_the_screen_with_its_words(live_server, page, user):
    job = job_of([1, 2])
    with page.expect_response("**/hold"):
        page.goto(live_server.url + item_url(job))
    page.get_by_label("Comment").fill(TYPED)
    page.route(f"**{item_url(job)}", lambda route: route.abort(), times=1)
    press(page, "Escape", "c", then=1)
    expect(page.get_by_text("may not have been saved")).to_be_in_viewport()

    claim(user=make_user(), item=item_of(job, 2))
    press(page, "t", "c", then=1)
    expect(page.get_by_text("Nothing was saved")).to_be_in_viewport()
    expect(page.get_by_label("Comment")).to_have_value(TYPED)
    assert not item_of(job).decided


@pytest.mark.slow
def test_listing_more_similar_findings_keeps_the_ticks(live_server, page, user):
    job = job_of(range(1, FEW + 4))
    page.goto(live_server.url + item_url(job))
    press(page, "t", then=1)
    page.get_by_role("link", name="List all").click()
    expect(page.locator("[name=also]")).to_have_count(FEW + 2)
    assert page.locator("[name=also]:checked").count() == FEW
