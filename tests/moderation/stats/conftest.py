import pytest

from tests.review.conftest import sent_tasks  # noqa: F401
from tests.review.factories import make_user


@pytest.fixture
def moderator(db):
    return make_user("moderator")


@pytest.fixture
def engineer(db, client):
    """A client that is signed in as one."""
    client.force_login(make_user("engineer"))
    return client
