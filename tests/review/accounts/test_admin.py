import pytest
from django.contrib.auth.models import Group

from review.accounts.tokens import issue_token, user_for_token
from tests.review.factories import make_user


@pytest.fixture(autouse=True)
def signed_in(db, client):
    client.force_login(make_user("admin"))


def test_giving_someone_the_admin_role_lets_them_into_the_admin(client):
    user = make_user("submitter")
    form = {"username": user.username, "is_active": "on", "groups": [Group.objects.get(name="admin").pk]}
    client.post(f"/admin/review/user/{user.pk}/change/", form)
    client.force_login(user)
    assert client.get("/admin/").status_code == 200


def test_a_moderator_is_kept_out_of_the_admin(client):
    client.force_login(make_user())
    assert client.get("/admin/review/policy/").status_code == 302


def test_an_admin_revokes_a_token(client):
    user = make_user()
    token = issue_token(user)
    client.post("/admin/review/apitoken/", {"action": "revoke", "_selected_action": [user.tokens.get().pk]})
    assert user_for_token(token) is None
