"""Keeping an RFI as it went out, and finding it again."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from review.accounts.models import User
from review.downloads.building import try_again
from review.downloads.models import Download
from review.rfis.directory import parties_of
from review.rfis.downloads import pdf_download
from review.rfis.models import LoggedRfi
from review.rfis.post_models import Delivery, Transmittal, Way

SENT_FILES = ("pdf", "eml")


def keep_copy(rfi: LoggedRfi, user: User, way: Way, **more: Any) -> Transmittal:
    """Call with the RFI as it goes out, in the transaction that has just raised its version."""
    to = parties_of(rfi).to
    return Transmittal.objects.create(
        rfi_id=rfi.pk,
        version=rfi.version - 1,
        revision=rfi.revision,
        way=way,
        by=user,
        to_name=str(to),
        to_email=to.email,
        pdf=pdf_download(rfi),
        at=timezone.now(),
        **more,
    )


def sent_file(rfi: LoggedRfi, transmittal_id: int, kind: str) -> Download:
    """`kind` is one of SENT_FILES. Raises Http404 where there is no such file."""
    kept = get_object_or_404(rfi.transmittals.exclude(state=Delivery.FAILED), pk=transmittal_id)
    if not (download := {"pdf": kept.pdf, "eml": kept.message}.get(kind)):
        raise Http404
    try_again(download)
    download.refresh_from_db()
    return download
