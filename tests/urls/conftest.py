import pytest

from tests.urls.rows import Rows


@pytest.fixture
def rows(db):
    return Rows()
