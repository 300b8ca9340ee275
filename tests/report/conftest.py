import pytest

from pipeline.folder_store import FolderStore
from pipeline.pdf.pool import PdfPool


@pytest.fixture(scope="session")
def pdf():
    with PdfPool(1) as pool:
        yield pool


@pytest.fixture
def store(tmp_path):
    return FolderStore(tmp_path / "store")


@pytest.fixture
def source(tmp_path):
    return tmp_path / "set.pdf"
