import pytest
from rest_framework.test import APIClient

from review.accounts.tokens import issue_token
from tests.review.factories import gated_job, make_clean, make_finding, make_user


class Script:
    """Calls the moderation routes with a user's token."""

    def __init__(self, user):
        self.user = user
        self.client = APIClient(headers={"Authorization": f"Token {issue_token(user)}"})

    def get(self, route):
        return self.client.get(f"/api/v1/moderation/{route}")

    def post(self, route, **body):
        return self.client.post(f"/api/v1/moderation/{route}", body, format="json")

    def resolve(self, queue_id, **body):
        return self.client.put(f"/api/v1/moderation/queue/{queue_id}/resolve", body, format="json")

    def listed(self, query=""):
        return [entry["queue_id"] for entry in self.get(f"queue?{query}").json()["items"]]


@pytest.fixture
def script(db):
    return lambda role="moderator", name=None: Script(make_user(role, name))


@pytest.fixture
def pat(script):
    return script(name="pat")


@pytest.fixture
def job(db):
    """Two findings that block, and a clean cluster in the audit sample."""
    return gated_job([make_finding(1), make_finding(2)], [make_clean()])


@pytest.fixture
def ids(job):
    return list(job.items.order_by("priority", "pk").values_list("pk", flat=True))
