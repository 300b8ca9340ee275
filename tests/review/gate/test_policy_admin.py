import pytest

from review.gate.policy import Policy, current_policy
from tests.review.factories import make_user


@pytest.fixture
def admin(db, client):
    user = make_user("admin")
    client.force_login(user)
    return user


def test_the_form_starts_from_the_policy_in_force(admin, client):
    form = client.get("/admin/review/policy/add/").context["adminform"].form
    assert form["blocking_severities"].value() == ["critical", "high"]


def test_saving_makes_a_new_version_that_names_its_author(admin, client):
    old = current_policy()
    client.post("/admin/review/policy/add/", {"blocking_severities": ["critical"], "audit_sample": 1})
    new = current_policy()
    assert (new.created_by, new.rules.blocking_severities, new.rules.blocking_stages) == (
        admin,
        ("critical",),
        (),
    )
    assert Policy.objects.get(pk=old.pk).rules == old.rules


def test_an_unknown_severity_is_refused(admin, client):
    answer = client.post("/admin/review/policy/add/", {"blocking_severities": ["huge"], "audit_sample": 1})
    assert list(answer.context["adminform"].form.errors) == ["blocking_severities"]


def test_an_old_version_can_be_read_but_not_changed(admin, client):
    url = f"/admin/review/policy/{current_policy().pk}/change/"
    assert (client.get(url).status_code, client.post(url, {"audit_sample": 0}).status_code) == (200, 403)
