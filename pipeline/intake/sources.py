"""Finds the PDFs in what a user gave: files, folders, ZIPs and portfolios, and those inside each other."""

from __future__ import annotations

import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from pipeline.intake import zips
from pipeline.model import errors, limits
from pipeline.model.attachments import Attachments

#: Bytes into a file within which PDF viewers accept its header.
HEADER_REACH = 1024
PDF_HEADER = b"%PDF-"


@dataclass(frozen=True)
class GivenFile:
    path: Path
    #: Its base name.
    name: str
    #: What an error calls it: "set.zip/plans/A101.pdf".
    label: str
    #: How many ZIPs and portfolios it lies in.
    depth: int = 0

    @classmethod
    def at(cls, path: Path, label: str) -> GivenFile:
        return cls(path, plain_name(label.rpartition("/")[2]), label)


def attached_inputs(attachments: Attachments) -> list[tuple[str, Path]]:
    return [(name, path) for name, path in attachments.files if _is_named_as_input(name) or _is_pdf(path)]


def plain_name(name: str) -> str:
    """One spelling of a name, whether macOS stored it or another system, that JSON can hold."""
    return errors.printable(unicodedata.normalize("NFC", name))


class Finder:
    """Finds one set's PDFs. What it unpacks goes into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch_files = (scratch / f"unpacked-{n}" for n in count())
        self._spent: Counter[str] = Counter()
        self._found: set[Path] = set()

    def pdfs_in(self, path: Path) -> list[GivenFile]:
        label = path.name if path.name not in ("", "..") else str(path)
        with errors.reading(label):
            if path.is_dir():
                found = list(self._in_folder(path, label, set()))
            else:
                found = list(self._in_file(GivenFile.at(path, label), depth=0))
        if not found:
            raise errors.NoDrawings(label)
        return found

    @property
    def room(self) -> int:
        """The bytes that may still be unpacked."""
        return limits.ZIP_SIZE.most - self._spent[limits.ZIP_SIZE.of]

    def pdfs_attached(self, holder: GivenFile, attachments: Attachments) -> list[GivenFile]:
        """A portfolio counts as a ZIP does."""
        self._charge(limits.ZIP_ENTRIES, len(attachments.files), holder.label)
        self._charge(limits.ZIP_SIZE, sum(path.stat().st_size for _, path in attachments.files), holder.label)
        found: list[GivenFile] = []
        for name, path in attached_inputs(attachments) if attachments.are_the_set else ():
            limits.ZIP_DEPTH.check(holder.depth + 1, holder.label)
            with errors.reading(label := f"{holder.label}/{name}"):
                found += self._in_file(GivenFile.at(path, label), holder.depth + 1)
        if attachments.placeholder and not found:
            raise errors.NoDrawings(holder.label, "the portfolio holds no PDF files.")
        return found

    def _in_folder(self, folder: Path, label: str, seen: set[Path]) -> Iterator[GivenFile]:
        # A link can lead back to a folder above it.
        if folder.resolve() in seen:
            return
        seen.add(folder.resolve())
        with errors.reading(label):
            paths = sorted(folder.iterdir())
        names = {path.name for path in paths}
        for path in paths:
            inner = f"{label}/{path.name}"
            with errors.reading(inner):
                if path.is_dir():
                    if not _is_system_folder(path.name) and not _is_extra(path.name, names):
                        yield from self._in_folder(path, inner, seen)
                elif not _is_extra(path.name, names) and (_is_named_as_input(path.name) or _is_pdf(path)):
                    yield from self._in_file(GivenFile.at(path, inner), depth=0)

    def _in_file(self, source: GivenFile, depth: int) -> Iterator[GivenFile]:
        head = _head(source.path)
        if not head:
            raise errors.EmptyFile(source.label)
        if head.startswith(zips.HEADERS):
            yield from self._in_zip(source, depth + 1)
        elif PDF_HEADER in head:
            self._count(source)
            yield replace(source, depth=depth)
        elif source.name.lower().endswith(".zip"):
            raise errors.BrokenZip(source.label)
        else:
            raise errors.NotPdf(source.label)

    def _in_zip(self, source: GivenFile, depth: int) -> list[GivenFile]:
        limits.ZIP_DEPTH.check(depth, source.label)
        with zips.opened(source.path, source.label) as archive:
            members = list(self._unpack(archive, source.label))
        found = [pdf for member in members for pdf in self._in_file(member, depth)]
        # An office document is a ZIP too.
        if not found and not source.name.lower().endswith(".zip"):
            raise errors.NotPdf(source.label)
        return found

    def _unpack(self, archive: zipfile.ZipFile, label: str) -> Iterator[GivenFile]:
        self._charge(limits.ZIP_ENTRIES, len(archive.infolist()), label)
        wanted = list(_inputs_in(archive, label))
        # Before anything is written.
        self._charge(limits.ZIP_SIZE, sum(info.file_size for info, _ in wanted), label)
        for info, name in wanted:
            # The entry's own name never becomes a path, so it cannot point outside.
            target = next(self._scratch_files)
            zips.unpack(archive, info, target)
            yield GivenFile.at(target, f"{label}/{name}")

    def _count(self, source: GivenFile) -> None:
        # A file may be given twice, by name and through its folder.
        if (path := source.path.resolve()) not in self._found:
            self._found.add(path)
            self._charge(limits.FILES, 1, source.label)
            self._charge(limits.SET_SIZE, path.stat().st_size, source.label)

    def _charge(self, limit: limits.Limit, amount: int, label: str) -> None:
        self._spent[limit.of] += amount
        limit.check(self._spent[limit.of], label)


def _inputs_in(archive: zipfile.ZipFile, label: str) -> Iterator[tuple[zipfile.ZipInfo, str]]:
    members = [(info, zips.parts(info)) for info in archive.infolist()]
    names = {parts[-1] for _, parts in members}
    for info, (*folders, name) in members:
        if not name or any(map(_is_system_folder, folders)):
            continue
        if any(_is_extra(part, names) for part in (name, *folders[-1:])):
            continue
        zips.require_openable(info, label)
        if _is_named_as_input(name) or zips.starts_with(archive, info, PDF_HEADER):
            yield info, "/".join([*folders, name])


def _head(path: Path) -> bytes:
    # Opening a pipe would wait for ever.
    if path.exists() and not path.is_file():
        raise OSError("not a regular file")
    with path.open("rb") as file:
        return file.read(HEADER_REACH)


def _is_pdf(path: Path) -> bool:
    """For a file whose name does not say so, such as `A1.01`."""
    with suppress(OSError):
        return _head(path).startswith(PDF_HEADER)
    return False


def _is_named_as_input(name: str) -> bool:
    return name.lower().endswith((".pdf", ".zip"))


def _is_system_folder(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in (".", ".."))


def _is_extra(name: str, neighbours: set[str]) -> bool:
    """macOS's shadow of a file, or an earlier check's copy of the drawings, or its RFIs."""
    return name.startswith("._") or (
        name in ("marked-up.pdf", "overlays.pdf", "rfis") and "conflicts.json" in neighbours
    )
