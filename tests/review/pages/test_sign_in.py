import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from tests.review.factories import make_user
from tests.review.pages.browsing import text

pytestmark = pytest.mark.django_db

PASSWORD = "lintel-over-door"


@pytest.fixture
def user():
    return make_user(password=PASSWORD)


def sign_in(client, user, password=PASSWORD, **fields):
    return client.post(reverse("login"), {"username": user.username, "password": password, **fields})


def test_signing_in_returns_to_the_page_that_was_asked_for(client, user):
    assert sign_in(client, user, next="/projects").url == "/projects"


def test_a_wrong_password_is_told_so(client, user):
    assert "correct username and password" in text(sign_in(client, user, "wrong"))


def test_signing_out_ends_the_session(client, user):
    sign_in(client, user)
    client.post(reverse("logout"))
    assert client.get("/").url.startswith(reverse("login"))


def test_a_changed_password_holds_and_keeps_the_session(client, user):
    sign_in(client, user)
    new = "sill-under-window"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert "Your password is changed." in text(client.post(reverse("password"), fields, follow=True))
    user.refresh_from_db()
    assert user.check_password(new)


def test_the_server_error_page_renders_without_a_request():
    assert "Something went wrong" in render_to_string("500.html")
