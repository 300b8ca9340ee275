"""The sender's logo. What is stored is a small PNG that was drawn afresh, never the upload itself."""

import hashlib
from io import BytesIO
from pathlib import Path

from django.db import transaction
from PIL import Image, ImageOps

from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid
from review.projects.files import record_use
from review.projects.models import Project
from review.rfis.series import set_series
from review.storage.blobs import blobs
from review.storage.models import BlobUse

MAX_BYTES, MAX_PIXELS = 2 * 2**20, 16_000_000
#: Pixels, which print sharp in the heading.
STORED = (720, 264)


@transaction.atomic
def set_logo(*, project: Project, user: User, upload: Path | None) -> None:
    """None takes it off. An earlier one stays stored, for the RFIs that were sent with it."""
    require(user, Right.WRITE_RFIS)
    sha256 = ""
    if upload is not None:
        png = _redrawn(upload)
        record_use(BlobUse(blob_id=hashlib.sha256(png).hexdigest(), project=project))
        sha256 = blobs.add_bytes(png)
    set_series(project=project, user=user, logo=sha256)


def _redrawn(upload: Path) -> bytes:
    if upload.stat().st_size > MAX_BYTES:
        raise Invalid(f"A logo may have {MAX_BYTES // 2**20} MB at most.")
    too_large = Invalid(f"A logo may have {MAX_PIXELS // 10**6} million pixels at most.")
    try:
        given = Image.open(BytesIO(upload.read_bytes()), formats=("PNG", "JPEG"))
        if given.width * given.height > MAX_PIXELS:
            raise too_large
        picture = ImageOps.exif_transpose(given).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Invalid("The logo is not a PNG or JPEG picture that can be read.") from None
    picture.thumbnail(STORED)
    paper, png = Image.new("RGB", picture.size, "white"), BytesIO()
    paper.paste(picture, mask=picture)
    paper.save(png, "PNG")
    return png.getvalue()
