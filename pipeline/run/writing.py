"""Writes files into the folder that a user names."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pipeline.files.durable import sync
from pipeline.files.scratch import scratch_folder
from pipeline.model import errors


def make_room(targets: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Make the targets' folder, or raise UnwritableOutput."""
    folder = targets[0].parent
    with errors.writing(str(folder)):
        folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(folder):
            pass
    for target in targets:
        if target.exists() and any(map(target.samefile, inputs)):
            raise errors.UnwritableOutput(str(target), "would overwrite an input. Choose another --out.")


def write_whole(target: Path, write: Callable[[Path], object]) -> None:
    """Whole or not at all, so that a failure leaves an earlier report as it was."""
    with errors.writing(str(target)), scratch_folder(target.parent) as folder:
        draft = folder / target.name
        write(draft)
        # Or a power cut could put an empty file in the earlier one's place.
        sync(draft)
        draft.replace(target)
