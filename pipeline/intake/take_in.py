"""Turns what a user gave into the files of a set: checked, stored and uniquely named."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath

from pipeline.files.scratch import scratch_folder
from pipeline.files.store import BlobStore
from pipeline.intake.sources import Finder, GivenFile, attached_inputs, plain_name
from pipeline.model import errors, limits
from pipeline.model.attachments import Attachments
from pipeline.model.errors import PdfFailure, is_disk_full
from pipeline.model.report import InputFile
from pipeline.pdf.pool import PdfPool

#: Seconds to open one file. Mending and rewriting a damaged file of a gigabyte takes about a minute.
OPEN_DEADLINE = 300.0

#: Told how many files are open, and of how many. Both are 0 while they are being found.
Told = Callable[[int, int], None]


@dataclass(frozen=True)
class _Opened:
    source: GivenFile
    pages: int
    repaired_copy: Path | None
    attachments: Attachments

    @property
    def unread_attachments(self) -> tuple[str, ...]:
        left = () if self.attachments.are_the_set else attached_inputs(self.attachments)
        return tuple(plain_name(name) for name, _ in left)


def take_in(
    paths: Sequence[Path], store: BlobStore, pdf: PdfPool, told: Told = lambda done, total: None
) -> tuple[InputFile, ...]:
    """The PDFs in `paths`, in order of name. Raises InputError, and then has stored nothing."""
    if not paths:
        raise errors.NoDrawings("The set")
    with scratch_folder() as scratch:
        told(0, 0)
        finder = Finder(scratch)
        sources = [source for path in paths for source in finder.pdfs_in(path)]
        return _named_apart(list(_stored(_open_all(sources, finder, scratch, pdf, told), store)))


def _open_all(
    sources: list[GivenFile], finder: Finder, scratch: Path, pdf: PdfPool, told: Told
) -> list[_Opened]:
    """With the PDFs inside them, level by level."""
    links = (scratch / f"source-{n}" for n in count())
    opened: list[_Opened] = []
    pages = 0
    threads = ThreadPoolExecutor(pdf.size)
    try:
        while sources:
            inner: list[GivenFile] = []
            files = threads.map(lambda source, link: _open(source, link, finder.room, pdf), sources, links)
            for done, file in enumerate(files, start=1):
                told(done, len(sources))
                inner += finder.pdfs_attached(file.source, file.attachments)
                if not file.attachments.placeholder:
                    opened.append(file)
                    pages += file.pages
                    limits.PAGES.check(pages, file.source.label)
            sources = inner
    finally:
        threads.shutdown(cancel_futures=True)
    return opened


def _open(source: GivenFile, link: Path, room: int, pdf: PdfPool) -> _Opened:
    # MuPDF cannot open a name that is not UTF-8, and a helper has a working folder of its own.
    link.symlink_to(source.path.resolve())
    copy = link.with_suffix(".repaired")
    try:
        found = pdf.call("pipeline.pdf.probe:probe", link, copy, room, deadline=OPEN_DEADLINE)
    except PdfFailure as failure:
        if is_disk_full(failure):
            raise
        raise errors.DamagedPdf(source.label) from failure
    if found is None:
        raise errors.PasswordProtected(source.label)
    pages, attachments = found
    if not pages and not attachments.placeholder:
        raise errors.DamagedPdf(source.label, "the PDF is damaged or has no pages. Export it again.")
    return _Opened(source, pages, copy if copy.exists() else None, attachments)


def _stored(opened: list[_Opened], store: BlobStore) -> Iterator[InputFile]:
    """One entry for each content. Of `A101.pdf` and `A101 - Copy.pdf`, the shorter name stands."""
    # A file that is given twice, by name and through its folder, is not a copy of itself.
    alike: dict[str, dict[Path, _Opened]] = {}
    for file in sorted(opened, key=lambda file: (len(file.source.name), file.source.name)):
        alike.setdefault(store.add_file(file.source.path), {}).setdefault(file.source.path.resolve(), file)
    for sha256, files in alike.items():
        file, *copies = files.values()
        yield InputFile(
            file=file.source.name,
            sha256=sha256,
            pages=file.pages,
            repaired=file.repaired_copy is not None,
            repaired_sha256=store.add_file(file.repaired_copy) if file.repaired_copy else None,
            duplicates=tuple(copy.source.name for copy in copies),
            unread_attachments=file.unread_attachments,
        )


def _named_apart(files: list[InputFile]) -> tuple[InputFile, ...]:
    """A second `plans.pdf` becomes `plans (2).pdf`. Hashes settle which, so the order given does not."""
    taken = {file.file for file in files}
    named: dict[str, InputFile] = {}
    for file in sorted(files, key=lambda file: (file.file.casefold(), file.file, file.sha256)):
        name = file.file
        if name in named:
            path = PurePosixPath(name)
            name = next(other for n in count(2) if (other := f"{path.stem} ({n}){path.suffix}") not in taken)
            taken.add(name)
        named[name] = file.model_copy(update={"file": name})
    return tuple(named.values())
