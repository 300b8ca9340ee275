import pytest

from tests.review.factories import make_user


@pytest.fixture
def user(client, db):
    """A moderator, signed in to `client`."""
    moderator = make_user()
    client.force_login(moderator)
    return moderator
