"""How a marked-up set says whose it is, so that it is known again after an editor has saved it."""

from __future__ import annotations

from typing import NamedTuple

PREFIX = "ConflictChecker"
#: In place of a job's key, where the command line wrote the file.
NO_JOB = "local"
#: The key that is true in each annotation that came with the drawings.
ORIGINAL = f"{PREFIX}Original"


class MarkName(NamedTuple):
    """An annotation's `/NM`, which editors keep."""

    job: str
    #: Empty for an annotation that belongs to no finding.
    issue_id: str
    #: Tells a finding's annotations apart: `2`, `2.label`, `2.measured`.
    part: str
    fingerprint: str = ""

    def __str__(self) -> str:
        return "/".join((PREFIX, *self))

    def of(self, kind: str) -> MarkName:
        return self._replace(part=f"{self.part}.{kind}")


class PageOrigin(NamedTuple):
    job: str
    #: As `InputFile.file`.
    file: str
    #: In that file, counted from 1.
    page: int


def mark_name(name: str) -> MarkName | None:
    """None for an annotation that is somebody else's."""
    prefix, *fields = name.split("/", len(MarkName._fields))
    return MarkName(*fields) if prefix == PREFIX and len(fields) == len(MarkName._fields) else None
