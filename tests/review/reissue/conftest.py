import pytest

from tests.review.reissue.issuing import Issuer


@pytest.fixture
def issuer(db, tmp_path):
    return Issuer(tmp_path)
