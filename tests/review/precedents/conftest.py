import pytest

from tests.review.factories import gated_job, make_finding, make_user


@pytest.fixture
def ann(db):
    return make_user("moderator", "ann")


@pytest.fixture
def ben(db):
    return make_user("moderator", "ben")


@pytest.fixture
def senior(db):
    return make_user("senior_moderator", "sam")


@pytest.fixture
def issue(db):
    """Submits one more job to the same project. The fields are its one finding's."""
    submitter = make_user("submitter")

    def submit(*findings, mode="agent", **fields):
        return gated_job(findings or [make_finding(**fields)], user=submitter, mode=mode)

    return submit
