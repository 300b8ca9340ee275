"""What comes with an answer: its files, and whether it promises a change to the drawings."""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from pipeline.model import limits
from pipeline.model.digest import file_hash
from review.accounts.models import User
from review.errors import Invalid, WrongState
from review.jobs.files import keep_file
from review.rfis.editing import current_rfi, set_status, write_change
from review.rfis.history import history_of
from review.rfis.models import LoggedRfi, Stage


@transaction.atomic
def record_answer(
    *,
    rfi: LoggedRfi,
    user: User,
    version: int,
    answer: str = "",
    promises_change: bool | None = None,
    paths: Sequence[Path] = (),
) -> LoggedRfi:
    """All of it or none. What is left out stays as it is."""
    rfi = current_rfi(rfi, user, version)
    if answer and answer != rfi.answer:
        rfi = set_status(rfi=rfi, user=user, version=rfi.version, status=Stage.ANSWERED, answer=answer)
    if promises_change is not None and promises_change != bool(rfi.promised_at):
        rfi = _set_promise(rfi, user, promises_change)
    return _add_files(rfi, user, paths) if paths else rfi


def new_files(rfi: LoggedRfi, paths: Sequence[Path]) -> dict[tuple[str, str], Path]:
    """By name and hash, less those that it has already. Raises Invalid past a limit."""
    for path in paths:
        if not 0 < (size := path.stat().st_size) <= limits.ANSWER_FILE_SIZE.most:
            raise Invalid(f"{_name(path)} is {limits.ANSWER_FILE_SIZE.refusal if size else 'empty.'}")
    held = set(rfi.answer_files.values_list("name", "blob"))
    new = {key: path for path in paths if (key := (_name(path), file_hash(path))) not in held}
    if len(held) + len(new) > limits.ANSWER_FILES.most:
        raise Invalid(f"That is {limits.ANSWER_FILES.refusal}")
    return new


@transaction.atomic
def remove_file(*, rfi: LoggedRfi, user: User, file_id: int) -> LoggedRfi:
    rfi = current_rfi(rfi, user, rfi.version)
    file = get_object_or_404(rfi.answer_files, pk=file_id)
    file.delete()
    return write_change(rfi, user, "rfi_file_removed", {}, files=file.name)


def _set_promise(rfi: LoggedRfi, user: User, promised: bool) -> LoggedRfi:
    """It counts from when the answer was first recorded, however much later it is marked."""
    if not promised:
        return write_change(rfi, user, "rfi_promises_no_change", {"promised_at": None})
    _need_answer(rfi)
    answered = history_of(rfi).filter(kind="rfi_answered").order_by("pk").first()
    since = answered.created_at if answered else timezone.now()
    return write_change(rfi, user, "rfi_promises_a_change", {"promised_at": since})


def _add_files(rfi: LoggedRfi, user: User, paths: Sequence[Path]) -> LoggedRfi:
    _need_answer(rfi)
    new = new_files(rfi, paths)
    for (name, _), path in new.items():
        rfi.answer_files.create(name=name, size=path.stat().st_size, blob=keep_file(rfi.job, path))
    names = ", ".join(name for name, _ in new)
    return write_change(rfi, user, "rfi_files_added", {}, files=names) if new else rfi


def _need_answer(rfi: LoggedRfi) -> None:
    if not rfi.answer:
        raise WrongState(f"{rfi.rfi_id} has no answer yet. Record it, if only as “See the attached”.")


def _name(path: Path) -> str:
    return "".join(filter(str.isprintable, path.name)) or "file"
