import pytest
from rest_framework.test import APIClient

from review.accounts.tokens import issue_token
from tests.review.factories import make_user


@pytest.fixture
def client_of(db):
    def client(user):
        return APIClient(headers={"Authorization": f"Token {issue_token(user)}"})

    return client


@pytest.fixture
def api(client_of):
    """A moderator's client."""
    return client_of(make_user(username="mod"))
