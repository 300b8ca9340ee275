import pytest
from django.test import Client
from drf_spectacular.validation import validate_schema

from tests.review.factories import gated_job, make_user

pytestmark = pytest.mark.django_db

READS = ("", "/review", "/report")
WRITES = ("/review-decisions", "/finalize-review")


def statuses(client, job):
    url = f"/api/v1/jobs/{job.pk}"
    body = {"data": '{"decisions": []}', "content_type": "application/json"}
    return [client.get(url + route).status_code for route in READS] + [
        client.post(url + route, **body).status_code for route in WRITES
    ]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Token wrong"}])
def test_everything_but_healthz_needs_credentials(headers):
    client = Client(headers=headers)
    assert statuses(client, gated_job()) == [401] * 5
    others = ("/api/v1/jobs", "/api/v1/schema", "/healthz")
    assert [client.get(url).status_code for url in others] == [401, 401, 200]


def test_a_session_reads_but_cannot_write_without_a_csrf_token():
    client = Client(enforce_csrf_checks=True)
    client.force_login(make_user())
    assert statuses(client, gated_job()) == [200, 200, 200, 403, 403]


def test_the_list_holds_only_the_callers_jobs(client_of):
    mine, _ = gated_job(), gated_job()
    listed = client_of(mine.submitted_by).get("/api/v1/jobs").json()
    assert [job["id"] for job in listed["results"]] == [mine.pk]


def test_the_schema_is_valid_openapi_and_describes_findings(api):
    schema = api.get("/api/v1/schema?format=json").json()
    validate_schema(schema)
    assert "/api/v1/jobs/{id}/review-decisions" in schema["paths"]
    assert "confidence" in schema["components"]["schemas"]["Finding"]["properties"]
