import pytest

from tests.review.factories import make_user


@pytest.fixture
def moderator(client, db):
    """Signed in to `client`."""
    user = make_user("moderator")
    client.force_login(user)
    return user


@pytest.fixture
def submitter(client, db):
    """Signed in to `client`."""
    user = make_user("submitter")
    client.force_login(user)
    return user
