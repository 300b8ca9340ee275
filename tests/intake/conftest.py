import pytest

from pipeline.intake import take_in


@pytest.fixture
def take(store, pdf):
    return lambda *paths: take_in(paths, store, pdf)
