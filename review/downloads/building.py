"""A download's life: asked for, taken by one worker under a lease, then ready, freed or given up on."""

import hashlib
import logging
import time
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from pipeline.model.errors import DISK_FULL, PdfFailure, is_disk_full
from pipeline.model.finding import Record
from review.downloads.builders import RFI_ZIP, build
from review.downloads.models import Download, DownloadState
from review.jobs.broker import BUILD_DOWNLOAD, send_after_commit
from review.jobs.files import keep_bytes
from review.jobs.models import Job
from review.jobs.steps import LEASE, MAX_FAILURES, repeating
from review.storage.models import BlobUse
from review.storage.outages import bucket_is_away

logger = logging.getLogger(__name__)

#: Seconds that a worker stays with a ZIP, which then goes to the back of the queue.
TURN = 5
#: Every edit of any RFI makes another ZIP. Its PDFs stay, so it is quickly made again.
ZIP_LIFE = timedelta(days=1)


class _TurnOver(Exception):
    pass


def ask_for(job: Job, kind: str, source: Record, filename: str) -> Download:
    """The download of that content, queued if it is new or had failed. Asking again writes nothing."""
    data = source.model_dump_json().encode()
    key = {"kind": kind, "source": hashlib.sha256(data).hexdigest()}
    download = job.downloads.filter(**key).first()
    if download is None:
        keep_bytes(job, data)
        fields = {"filename": filename, "due_at": timezone.now() + LEASE}
        download, created = job.downloads.get_or_create(defaults=fields, **key)
        if created:
            send_after_commit(BUILD_DOWNLOAD, download.pk)
    elif download.state == DownloadState.FAILED:
        try_again(download)
        download.refresh_from_db()
    return download


def try_again(download: Download) -> None:
    failed = Download.objects.filter(pk=download.pk, state=DownloadState.FAILED)
    _free(download, failed, failures=0, error="")


def build_download(download_id: int) -> None:
    """Safe to repeat: only one delivery of a message finds the download still waiting."""
    download = Download.objects.filter(pk=download_id, state=DownloadState.WAITING).first()
    if download is None or not _take(download):
        return
    ours, ends, before = _still_ours(download), time.monotonic() + TURN, download.done

    def progress(done: int, total: int) -> None:
        # Parts that an earlier turn made cost none of this one, so every turn gets further.
        if done >= before and not ours.update(done=done, total=total):
            raise _TurnOver
        if done > before and time.monotonic() >= ends:
            raise _TurnOver

    try:
        with repeating(lambda: ours.update(due_at=timezone.now() + LEASE), download):
            blob = build(download, progress)
    except _TurnOver:
        _free(download, ours)
    except Exception as error:
        if not connection.in_atomic_block:
            connection.close_if_unusable_or_obsolete()
        if bucket_is_away(error):
            logger.warning("%s waits for the bucket: %s", download, error)
            # With no message, so the sweep sends one a lease from now.
            ours.update(state=DownloadState.WAITING, due_at=timezone.now() + LEASE)
        elif ours.exists():
            logger.exception("%s was not built", download)
            _retry_or_fail(download, ours, _in_words(error))
    else:
        expiry = timezone.now() + ZIP_LIFE if download.kind == RFI_ZIP else None
        ours.update(state=DownloadState.READY, blob=blob, done=F("total"), error="", due_at=expiry)


def sweep_downloads() -> None:
    overdue = Download.objects.filter(due_at__lte=timezone.now())
    for download in list(overdue):
        # Nothing, where a worker has taken or renewed it since.
        row = overdue.filter(pk=download.pk, state=download.state, attempt=download.attempt)
        if download.state == DownloadState.WAITING:
            _free(download, row)
        elif download.state == DownloadState.BUILDING:
            _retry_or_fail(download, row, "The worker stopped before it finished.")
        else:
            _remove(download, row)


def _take(download: Download) -> bool:
    free = Download.objects.filter(pk=download.pk, state=DownloadState.WAITING, attempt=download.attempt)
    download.attempt += 1
    due_at = timezone.now() + LEASE
    return bool(free.update(state=DownloadState.BUILDING, attempt=download.attempt, due_at=due_at))


def _still_ours(download: Download) -> QuerySet[Download]:
    return Download.objects.filter(pk=download.pk, state=DownloadState.BUILDING, attempt=download.attempt)


def _free(download: Download, row: QuerySet[Download], **values: object) -> None:
    if row.update(state=DownloadState.WAITING, due_at=timezone.now() + LEASE, **values):
        send_after_commit(BUILD_DOWNLOAD, download.pk)


def _retry_or_fail(download: Download, row: QuerySet[Download], error: str) -> None:
    failures = download.failures + 1
    if failures < MAX_FAILURES and error != DISK_FULL:
        _free(download, row, failures=failures, error=error)
    else:
        row.update(state=DownloadState.FAILED, failures=failures, error=error, due_at=None)


def _in_words(error: Exception) -> str:
    """Any reader of the project sees this, so the details of a surprise stay in the log."""
    if is_disk_full(error):
        return DISK_FULL
    if isinstance(error, PdfFailure):
        return f"A PDF could not be written ({error}).".replace("\0", "")
    return "The server's log says why."


@transaction.atomic
def _remove(download: Download, row: QuerySet[Download]) -> None:
    if not row.delete()[0]:
        return
    project = download.job.project_id
    # Two sources can make the same bytes.
    others = Download.objects.filter(job__project=project, kind=download.kind)
    uses = BlobUse.objects.filter(project=project, blob__in=[download.source, download.blob])
    uses.exclude(blob__in=others.values("blob")).update(project=None)
