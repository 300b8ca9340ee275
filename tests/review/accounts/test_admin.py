import pytest
from django.contrib.auth.models import Group

from review.accounts.models import User
from review.accounts.tokens import issue_token, user_for_token
from review.accounts.users import save_user
from review.errors import Invalid
from tests.review.factories import make_user


@pytest.fixture(autouse=True)
def signed_in(db, client):
    # Django offers to turn off only a password that is set.
    client.force_login(make_user("admin", password="lintel over door 7"))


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


def test_the_last_admin_cannot_shut_themselves_out(client):
    me = User.objects.get()
    User.objects.filter(pk=make_user("admin").pk).update(is_active=False)
    at, admin_role = f"/admin/review/user/{me.pk}", Group.objects.get(name="admin").pk
    for url, form in (
        (f"{at}/change/", {"username": me.username, "is_active": "on"}),
        (f"{at}/change/", {"username": me.username, "groups": [admin_role]}),
        (f"{at}/password/", {"usable_password": "false", "unset-password": "1"}),
        (f"{at}/delete/", {"post": "yes"}),
    ):
        assert "no other admin" in client.post(url, form).text, url
    with pytest.raises(Invalid, match="no other admin"):
        save_user(username=me.username, roles=["moderator"])
    assert client.get("/admin/").status_code == 200


def test_all_admins_cannot_be_deleted_together(client):
    everyone = [User.objects.get().pk, make_user("admin").pk]
    client.post(
        "/admin/review/user/", {"action": "delete_selected", "_selected_action": everyone, "post": "yes"}
    )
    assert User.objects.count() == 2


def test_an_admin_steps_down_where_another_remains(client):
    me = User.objects.get()
    make_user("admin")
    client.post(f"/admin/review/user/{me.pk}/change/", {"username": me.username, "is_active": "on"})
    assert not User.objects.get(pk=me.pk).is_superuser


@pytest.mark.parametrize("role", ["submitter", "admin"])
def test_a_user_is_added_with_a_role(client, role):
    form = {"username": "new", "usable_password": "false"}
    assert "groups" in client.post("/admin/review/user/add/", form).context["adminform"].form.errors
    client.post("/admin/review/user/add/", form | {"groups": [Group.objects.get(name=role).pk]})
    user = User.objects.get(username="new")
    assert (set(user.roles), user.is_staff) == ({role}, role == "admin")
