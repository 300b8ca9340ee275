"""Files in Django's storage, addressed by their SHA-256."""

import hashlib
import shutil
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from pipeline.files.durable import put_in_place, sync
from pipeline.files.scratch import remove_abandoned, scratch_folder
from pipeline.model.digest import file_hash

DRAFTS = "drafts"


class WholeFileStorage(FileSystemStorage):
    """A file appears whole or not at all, so a crash or a second writer cannot spoil a hash's content.

    It is on the disk before the caller goes on to name it in the database.
    """

    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        target, drafts = Path(self.path(str(name))), Path(self.path(DRAFTS))
        for folder in (target.parent, drafts):
            folder.mkdir(parents=True, exist_ok=True)
        with scratch_folder(drafts) as folder:
            with (folder / "draft").open("wb") as draft:
                shutil.copyfileobj(content, draft, 2**20)
            put_in_place(folder / "draft", target)
        _sync_way_to(target.parent, Path(self.location))
        return str(name)

    def vouch_for(self, name: str, size: int) -> bool:
        """Whether the file is there, and whole. If so, it now outlasts a power cut."""
        target = Path(self.path(name))
        # Version 0.1.0 synced nothing, so a power cut could leave a file short.
        if not target.exists() or target.stat().st_size != size:
            return False
        # Its writer may not have come to this yet, or may have been killed first.
        sync(target.parent)
        _sync_way_to(target.parent, Path(self.location))
        return True

    def delete(self, name: str) -> None:
        super().delete(name)
        # Version 0.1.0 wrote its drafts beside their files, and a killed process left them there.
        target = Path(self.path(name))
        for draft in target.parent.glob(f"{target.name}.*.part"):
            draft.unlink(missing_ok=True)
        # Or a deleted drawing could come back, with no row left to remove it by.
        with suppress(FileNotFoundError):
            sync(target.parent)

    def remove_drafts(self) -> None:
        remove_abandoned(Path(self.path(DRAFTS)))


@lru_cache(maxsize=512)
def _sync_way_to(folder: Path, root: Path) -> None:
    """The names of the folders from `root` down. Once is enough, since none is ever removed."""
    for step in (folder, *folder.parents):
        if step.is_relative_to(root):
            sync(step.parent)


class StorageBlobs:
    """The pipeline's BlobStore. A job adds through `review.projects.files`, so that its files go with it."""

    def add_file(self, path: Path) -> str:
        return self.add_hashed(path, file_hash(path))

    def add_hashed(self, path: Path, sha256: str) -> str:
        """For a caller that has read the file through once already."""
        with path.open("rb") as stream:
            return _keep(sha256, stream)

    def add_bytes(self, data: bytes) -> str:
        return _keep(hashlib.sha256(data).hexdigest(), BytesIO(data))

    def path(self, sha256: str) -> Path:
        return Path(default_storage.path(_name(sha256)))

    def read(self, sha256: str) -> bytes:
        with default_storage.open(_name(sha256)) as stream:
            return bytes(stream.read())

    def remove(self, sha256: str) -> None:
        default_storage.delete(_name(sha256))


def _keep(sha256: str, stream: IO[bytes]) -> str:
    name, file = _name(sha256), File(stream)
    if isinstance(default_storage, WholeFileStorage):
        stored = default_storage.vouch_for(name, file.size)
    else:
        stored = default_storage.exists(name)
    if not stored:
        default_storage.save(name, file)
    return sha256


def _name(sha256: str) -> str:
    return f"blobs/{sha256[:2]}/{sha256}"


blobs = StorageBlobs()
