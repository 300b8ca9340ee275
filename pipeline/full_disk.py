"""Telling a full disk from other failures, whichever library met it."""

import errno

DISK_FULL = "The disk is full. Nothing that was saved before is lost. Free some space, then try again."

#: The attribute in which the system, SQLite and PostgreSQL each give a cause, and the ones that mean no room.
_CAUSES: dict[str, tuple[object, ...]] = {
    "errno": (errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
    "sqlite_errorname": ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"),
    "sqlstate": ("53100",),
}


def is_disk_full(error: BaseException | None) -> bool:
    if error is None:
        return False
    named = any(getattr(error, name, None) in causes for name, causes in _CAUSES.items())
    return named or is_disk_full(error.__cause__ or error.__context__)
