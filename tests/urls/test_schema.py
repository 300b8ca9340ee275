"""schemathesis over the whole API. `API_EXAMPLES=500` searches longer, with a new seed."""

import os
from collections import Counter

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from review.accounts.tokens import issue_token
from review.items.models import ReviewItem
from review.jobs.models import Job
from tests.review.factories import make_finding
from tests.urls.rows import undone
from tests.urls.table import API, PLACEHOLDER

LONGER = int(os.environ.get("API_EXAMPLES", 0))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
SEARCH = settings(
    max_examples=LONGER or 12,
    derandomize=not LONGER,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture
def schema(db, settings):
    settings.ALLOWED_HOSTS = ["localhost"]
    loaded = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    loaded.app = WSGIHandler()
    # As Django's own test client does, so that a request does not close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield loaded
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture
def tokens(rows):
    return {name: {"Authorization": f"Token {issue_token(user)}"} for name, user in rows.users.items()}


def send(case, headers):
    with undone():
        response = case.call(headers=headers)
    case.validate_response(response, checks=CHECKS, headers=headers)
    return response.status_code


def aim(value, real, choose):
    """Invented keys would only ever get 404, so put those of real rows in their place."""
    if isinstance(value, list):
        return [aim(each, real, choose) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        key: choose(real[key]) if key in real and type(old) is type(real[key][0]) else aim(old, real, choose)
        for key, old in value.items()
    }


def search(operation, real, tokens):
    statuses = Counter()

    @SEARCH
    @given(
        case=st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode),
        caller=st.sampled_from([*["admin"] * 6, *["moderator"] * 3, *tokens]),
        aimed=st.sampled_from([True, True, True, False]),
        random=st.randoms(use_true_random=True),
    )
    def attempt(case, caller, aimed, random):
        if aimed:
            case.path_parameters = aim(case.path_parameters, real, random.choice)
            case.body = aim(case.body, real, random.choice)
        statuses[send(case, tokens[caller])] += 1

    attempt()
    return statuses


@pytest.mark.slow
@pytest.mark.timeout(0 if LONGER else 120)
def test_no_generated_request_gets_a_500_or_an_answer_outside_the_schema(schema, rows, tokens, subtests):
    jobs = list(Job.objects.values_list("pk", flat=True))
    real = {
        "id": jobs,
        "job_id": jobs,
        "project_id": [rows.project_id],
        "rfi_pk": [rows.rfi_pk, rows.answered_pk],
        "transmittal_id": [rows.transmittal_id],
        "file_id": [rows.file_id],
        "question_id": [rows.question_id],
        "flag_id": [rows.flag_id],
        "version": [1],
        "queue_id": list(ReviewItem.objects.values_list("pk", flat=True)),
        "review_item_id": list(ReviewItem.objects.values_list("review_item_id", flat=True)),
        "issue_id": ["AGENT-0001", "AGENT-0005"],
        "assigned_to": list(rows.users),
        "from": ["high", "broken_reference", "", make_finding().title, make_finding().description],
        "file": ["set.pdf"],
        "page": [1],
    }
    for found in schema.get_all_operations():
        with subtests.test(found.ok().label):
            print(found.ok().label, search(found.ok(), real, tokens))


@pytest.mark.slow
def test_the_answer_to_each_good_request_is_in_the_schema(schema, rows, tokens):
    for visit in API:
        path = "/" + PLACEHOLDER.sub(r"{\1}", visit.route)
        if path in schema.raw_schema["paths"]:
            body = {"body": visit.body_for(rows), "media_type": "application/json"} if visit.body else {}
            case = schema[path][visit.method].Case(path_parameters=visit.values(rows), **body)
            for caller in ("moderator", "admin"):
                assert send(case, tokens[caller]) == visit.due(caller), case
            assert send(case, {}) == 401, case


def test_the_schema_describes_every_route_without_a_guess():
    GENERATOR_STATS.reset()
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    assert not GENERATOR_STATS
    routes = {"/" + PLACEHOLDER.sub(r"{\1}", visit.route) for visit in API}
    assert routes - set(paths) == {"/api/v1/", "/api/v1/schema", "/healthz", "/metrics"}
