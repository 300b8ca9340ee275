"""Which project uses which stored file, and the removal of those that none does.

Equal bytes are one file, whoever sent them. So a use is recorded before the file is stored, and a file is
removed only under its row's lock: whoever races a removal either keeps the file, or stores it again.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from pipeline.files.scratch import abandoned_folders, locked_folder, remove_abandoned
from pipeline.model.digest import file_hash
from review.projects.models import Project
from review.storage.blobs import StorageBlobs, WholeFileStorage, blobs
from review.storage.models import Blob, BlobUse

#: How long an upload's files stay where its machine went before it made their job.
UPLOAD_LIFE = timedelta(hours=6)
#: Files removed in one transaction, for which other writers may have to wait.
BATCH = 20
#: Seconds that one call spends removing. The sweep does the rest.
REMOVING_FOR = 10


class Upload(StorageBlobs):
    """Intake's store, for files that have no project yet."""

    def __init__(self, journal: Path) -> None:
        #: Holds an empty file for each use, so that they can be ended if this process is killed.
        self._journal = journal
        self._uses: list[BlobUse] = []

    def add_file(self, path: Path) -> str:
        sha256 = file_hash(path)
        self._uses.append(record_use(BlobUse(blob_id=sha256, until=timezone.now() + UPLOAD_LIFE)))
        (self._journal / f"{self._uses[-1].pk}.{sha256}").touch()
        return self.add_hashed(path, sha256)

    def give_to(self, project: Project) -> None:
        """Call in the transaction that makes the job."""
        uses = [BlobUse(blob_id=use.blob_id, project=project) for use in self._uses]
        BlobUse.objects.bulk_create(uses, ignore_conflicts=True)

    def end(self) -> None:
        """What was given to no project is removed by the next sweep."""
        BlobUse.objects.filter(pk__in=[use.pk for use in self._uses]).update(until=None)


@contextmanager
def uploading() -> Iterator[Upload]:
    _journals().mkdir(exist_ok=True)
    with locked_folder(_journals()) as journal:
        upload = Upload(journal)
        try:
            yield upload
        finally:
            upload.end()


def remove_leftovers() -> None:
    """What killed processes left on this machine: temporary files, drafts, and uploads that got no job."""
    remove_abandoned()
    if isinstance(default_storage, WholeFileStorage):
        default_storage.remove_drafts()
    for journal in abandoned_folders(_journals()):
        for entry in journal.glob("*.*"):
            BlobUse.objects.filter(pk=entry.stem, blob=entry.suffix[1:]).update(until=None)


@transaction.atomic
def remove_files_ahead(project: Project) -> None:
    """Those that nothing else uses, before the project's rows go. It changes no row, and so needs no room."""
    own = Blob.objects.filter(pk__in=BlobUse.objects.filter(project=project).values("blob"))
    locked = list(own.select_for_update().values_list("pk", flat=True))
    # A query for each batch, since PostgreSQL ends a transaction that is silent for long.
    for start in range(0, len(locked), BATCH):
        batch = locked[start : start + BATCH]
        shared = uses_in_force().exclude(project=project).filter(blob__in=batch)
        for sha256 in set(batch) - set(shared.values_list("blob", flat=True)):
            blobs.remove(sha256)


def remove_unused_files() -> None:
    remove_leftovers()
    ends = time.monotonic() + REMOVING_FOR
    while _remove_some() and time.monotonic() < ends:
        pass


def uses_in_force() -> QuerySet[BlobUse]:
    return BlobUse.objects.filter(Q(project__isnull=False) | Q(until__gt=timezone.now()))


def _journals() -> Path:
    return Path(settings.DATA_DIR, "uploads")


@transaction.atomic
def _remove_some() -> bool:
    ended = BlobUse.objects.filter(project=None).exclude(until__gt=timezone.now())
    doubtful = Blob.objects.filter(pk__in=ended.values("blob")).select_for_update(skip_locked=True)
    locked = list(doubtful.values_list("pk", flat=True)[:BATCH])
    # Before the look at what is in force: a use that ends in between is then left for the next round.
    ended.filter(blob__in=locked).delete()
    unused = set(locked) - set(uses_in_force().filter(blob__in=locked).values_list("blob", flat=True))
    for sha256 in unused:
        blobs.remove(sha256)
    Blob.objects.filter(pk__in=unused).delete()
    return bool(locked)


@transaction.atomic
def record_use(use: BlobUse) -> BlobUse:
    # An upsert takes the row's lock whether or not the row was there.
    row = Blob(sha256=use.blob_id)
    Blob.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["used_at"], unique_fields=["sha256"]
    )
    BlobUse.objects.bulk_create([use], ignore_conflicts=use.project_id is not None)
    return use
