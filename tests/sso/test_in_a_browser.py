import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module", autouse=True)
def database_beside_playwright():
    """Django takes Playwright's event loop for async code, and would refuse to empty the database."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield


@pytest.mark.slow
def test_signing_in_at_the_provider_returns_to_the_page_that_was_asked_for(
    provider, live_server, settings, page
):
    settings.SITE_URL = live_server.url
    provider.stage(callback=f"{live_server.url}/sso/callback")

    page.goto(f"{live_server.url}/account")
    page.get_by_role("link", name="Use single sign-on").click()
    page.get_by_label("Subject").fill("subject-1")
    page.get_by_role("button", name="Continue").click()

    expect(page).to_have_url(f"{live_server.url}/account")
    expect(page.get_by_role("definition").nth(2)).to_have_text("moderator")
