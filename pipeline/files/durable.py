"""Files that outlast a power cut. Content and name reach the disk apart, and each needs its own sync."""

import errno
import os
from pathlib import Path


def put_in_place(draft: Path, target: Path) -> None:
    """Renames a finished file. A power cut leaves the target as it was, or whole."""
    sync(draft)
    draft.replace(target)
    sync(target.parent)


def sync(path: Path) -> None:
    """Waits until a file's content, or the names in a folder, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        # Some network file systems cannot sync a folder.
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(descriptor)
