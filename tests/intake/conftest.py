import pytest

from pipeline.folder_store import FolderStore
from pipeline.intake import take_in
from pipeline.pdf.pool import PdfPool


@pytest.fixture(scope="module")
def pool():
    with PdfPool(1) as pool:
        yield pool


@pytest.fixture
def store(tmp_path_factory):
    return FolderStore(tmp_path_factory.mktemp("store"))


@pytest.fixture
def take(store, pool):
    return lambda *paths: take_in(paths, store, pool)
