"""Finds the PDFs in what a user gave: files, folders and ZIPs, and those inside each other."""

from __future__ import annotations

import lzma
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from pipeline import errors

#: Bytes that one set's ZIPs may unpack to. The largest real sets are a few gigabytes.
MAX_UNPACKED_BYTES = 20 * 2**30
#: Entries in one set's ZIPs, folders and stray files included. A hospital has a few thousand sheets.
MAX_ZIP_ENTRIES = 50_000
#: ZIPs within ZIPs. A bid package that holds each consultant's ZIP is two deep.
MAX_ZIP_DEPTH = 3
#: Bytes into a file within which PDF viewers accept its header.
HEADER_REACH = 1024
PDF_HEADER = b"%PDF-"
ZIP_HEADERS = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_ENCRYPTED_FLAG = 0x1
ZIP_UTF8_FLAG = 0x800
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class Source:
    path: Path
    #: Its base name.
    name: str
    #: What an error calls it: "set.zip/plans/A101.pdf".
    label: str

    @classmethod
    def at(cls, path: Path, label: str) -> Source:
        return cls(path, plain_name(label.rpartition("/")[2]), label)


def plain_name(name: str) -> str:
    """One spelling of a name, whether macOS stored it or another system, that JSON can hold."""
    return errors.printable(unicodedata.normalize("NFC", name))


class Finder:
    """Finds one set's PDFs. What it unpacks goes into `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch_files = (scratch / f"unpacked-{n}" for n in count())
        self._bytes = 0
        self._entries = 0

    def pdfs_in(self, path: Path) -> list[Source]:
        label = path.name if path.name not in ("", "..") else str(path)
        with errors.reading(label):
            if path.is_dir():
                found = list(self._in_folder(path, label, set()))
            else:
                found = list(self._in_file(Source.at(path, label), depth=0))
        if not found:
            raise errors.NoDrawings(label)
        return found

    def _in_folder(self, folder: Path, label: str, seen: set[Path]) -> Iterator[Source]:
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
                    if not _is_system_folder(path.name):
                        yield from self._in_folder(path, inner, seen)
                elif not _is_extra(path.name, names) and (_is_named_as_input(path.name) or _is_pdf(path)):
                    yield from self._in_file(Source.at(path, inner), depth=0)

    def _in_file(self, source: Source, depth: int) -> Iterator[Source]:
        head = _head(source.path)
        if not head:
            raise errors.EmptyFile(source.label)
        if head.startswith(ZIP_HEADERS):
            yield from self._in_zip(source, depth + 1)
        elif PDF_HEADER in head:
            yield source
        elif source.name.lower().endswith(".zip"):
            raise errors.BrokenZip(source.label)
        else:
            raise errors.NotPdf(source.label)

    def _in_zip(self, source: Source, depth: int) -> list[Source]:
        if depth > MAX_ZIP_DEPTH:
            raise errors.OversizedZip(source.label, "ZIPs are nested too deeply. Unpack them first.")
        try:
            with zipfile.ZipFile(source.path) as archive:
                members = list(self._unpack(archive, source.label))
        except ZIP_DAMAGE as error:
            raise errors.BrokenZip(source.label) from error
        found = [pdf for member in members for pdf in self._in_file(member, depth)]
        # An office document is a ZIP too.
        if not found and not source.name.lower().endswith(".zip"):
            raise errors.NotPdf(source.label)
        return found

    def _unpack(self, archive: zipfile.ZipFile, label: str) -> Iterator[Source]:
        self._charge(label, entries=len(archive.infolist()))
        members = [(info, _parts(info)) for info in archive.infolist()]
        names = {parts[-1] for _, parts in members}
        for info, (*folders, name) in members:
            if not name or any(map(_is_system_folder, folders)) or _is_extra(name, names):
                continue
            _require_openable(info, label)
            with archive.open(info) as packed:
                if not _is_named_as_input(name) and packed.read(len(PDF_HEADER)) != PDF_HEADER:
                    continue
            # zipfile never yields more than the declared size, so the sum cannot be cheated.
            self._charge(label, size=info.file_size)
            # The entry's own name never becomes a path, so it cannot point outside.
            target = next(self._scratch_files)
            with archive.open(info) as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            yield Source.at(target, "/".join([label, *folders, name]))

    def _charge(self, label: str, *, entries: int = 0, size: int = 0) -> None:
        self._entries += entries
        self._bytes += size
        if self._entries > MAX_ZIP_ENTRIES or self._bytes > MAX_UNPACKED_BYTES:
            limits = f"{MAX_UNPACKED_BYTES / 2**30:g} GB or {MAX_ZIP_ENTRIES:,} entries"
            raise errors.OversizedZip(label, f"unpacks to more than {limits}. Give the PDFs instead.")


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
    """macOS's shadow of a file, or an earlier check's copy of the whole set."""
    return name.startswith("._") or (name == "marked-up.pdf" and "conflicts.json" in neighbours)


def _parts(info: zipfile.ZipInfo) -> list[str]:
    name = info.filename
    # macOS writes UTF-8 names without saying so, and zipfile then reads them as code page 437.
    if not info.flag_bits & ZIP_UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return re.split(r"[/\\]", name)


def _require_openable(info: zipfile.ZipInfo, label: str) -> None:
    if info.flag_bits & ZIP_ENCRYPTED_FLAG:
        raise errors.PasswordProtected(label)
    if info.compress_type not in ZIP_METHODS:
        cause = "the ZIP uses a compression method that cannot be read. Unpack it and give the PDFs instead."
        raise errors.BrokenZip(label, cause)
