import gc
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db.models.signals import post_migrate

from pipeline.files.folder_store import FolderStore
from pipeline.pdf.pool import PdfPool
from tests.scripted import scripted_server


def pytest_collection_finish():
    # What is imported by now lasts the whole run, so the garbage collector need not walk it again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """Each stored file would cost milliseconds. tests/deployment/test_power_cut.py watches the calls."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda descriptor: None)
        yield


@pytest.fixture(scope="session")
def pdf():
    with PdfPool(1) as pool:
        yield pool


@pytest.fixture(scope="session", autouse=True)
def shared_pdf_helper(pdf):
    """Starting helpers costs more than checking a drawn set. A command run as a process starts its own."""

    @contextmanager
    def borrowed():
        pdf.call("os:chdir", Path.cwd())
        yield pdf

    def pool(size=None, **options):
        return PdfPool(size, **options) if size or options else borrowed()

    with pytest.MonkeyPatch.context() as patch:
        # The commands import it from its own module as they run.
        for module in ("pipeline.run.api", "pipeline.pdf.pool"):
            patch.setattr(f"{module}.PdfPool", pool)
        yield


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Rights go by role, so Django need not make its permissions anew after each flush."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture
def store(tmp_path_factory):
    # Outside `tmp_path`, which tests hand in as a folder of drawings.
    return FolderStore(tmp_path_factory.mktemp("store"))


@pytest.fixture
def scripted():
    with scripted_server() as server:
        yield server


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """OCR's cache must be neither the user's nor an earlier run's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield
