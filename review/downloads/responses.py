"""Answering a request for a download: a script waits for the file, and a browser is shown the progress."""

from typing import IO

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from pipeline.model.errors import DISK_FULL
from review.downloads.models import Download, DownloadState
from review.downloads.waiting import wait_for
from review.storage.blobs import blobs

#: Seconds that a browser waits, so that a quick file needs no page of its own.
BROWSER_WAIT = 2
#: Seconds that a script waits to become one of the few that may wait.
PLACE_WAIT = 1
RETRY_AFTER = 5


def download_response(request: HttpRequest, download: Download, filename: str = "") -> HttpResponseBase:
    """For a page's link. `filename` is for a file that is asked for under more than one name."""
    if "text/html" not in request.headers.get("Accept", ""):
        return script_response(request, download, filename)
    download = wait_for(request, download, BROWSER_WAIT)
    if download.state == DownloadState.READY:
        return built_file(download, filename)
    return redirect(reverse("download", args=[download.job_id, download.pk]))


def script_response(request: HttpRequest, download: Download, filename: str = "") -> HttpResponseBase:
    """Only the file itself has a status of success, so no script saves anything else in its place."""
    download = wait_for(request, download, settings.CELERY_TASK_TIME_LIMIT, for_a_place=PLACE_WAIT)
    if download.state == DownloadState.READY:
        return built_file(download, filename)
    if download.state == DownloadState.FAILED:
        detail = f"{download.filename} could not be built. {download.error}"
        return JsonResponse({"detail": detail}, status=507 if download.error == DISK_FULL else 500)
    detail = f"{download.filename} is still being built. Ask again in {RETRY_AFTER} seconds."
    body = {"detail": detail, "done": download.done, "total": download.total}
    return JsonResponse(body, status=429, headers={"Retry-After": str(RETRY_AFTER)})


def built_file(download: Download, filename: str = "") -> FileResponse:
    return attachment(blobs.path(download.blob).open("rb"), filename or download.filename)


def attachment(file: IO[bytes], name: str) -> FileResponse:
    """It shows confidential drawings, so no shared cache may keep it."""
    headers = {"Cache-Control": "private, no-cache"}
    return FileResponse(file, as_attachment=True, filename=name, headers=headers)


def untrusted_file(blob: str, name: str) -> FileResponse:
    """Someone outside made it, so whatever its name says, a browser only saves it."""
    response = attachment(blobs.path(blob).open("rb"), name)
    response["Content-Type"] = "application/octet-stream"
    return response
