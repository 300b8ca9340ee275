import pytest

from tests.review.conftest import sent_tasks  # noqa: F401
from tests.review.factories import gated_job, make_finding, make_user


@pytest.fixture
def job(db):
    return gated_job([make_finding(1), make_finding(2)])


@pytest.fixture
def item(job):
    return job.items.first()


@pytest.fixture
def ann(db):
    return make_user()


@pytest.fixture
def bob(db):
    return make_user()


@pytest.fixture
def senior(db):
    return make_user("senior_moderator")
