"""`conflict-checker inspect`."""

from pathlib import Path
from typing import Annotated

import typer

from pipeline.model import errors


def inspect(
    path: Annotated[Path, typer.Argument(metavar="PDF", readable=False)],
    page: Annotated[int, typer.Option(metavar="N", help="The page, counted from 1.")] = 1,
    out: Annotated[
        Path, typer.Option(metavar="PATH", readable=False, help="A .png file, or a folder for NAME-pN.png.")
    ] = Path(),
) -> None:
    """Draw what was read on one page, as a PNG, and print its path."""
    from pipeline.intake.take_in import take_in
    from pipeline.model.page import PageRef
    from pipeline.pdf.pool import PdfPool
    from pipeline.report.inspection import draw_inspection
    from pipeline.run.api import temporary_store
    from pipeline.run.waves.read import read_page
    from pipeline.run.writing import make_room

    with PdfPool(1) as pdf, temporary_store([path]) as store:
        file, *others = take_in([path], store, pdf)
        if others:
            raise errors.NotPdf(str(path), "holds several PDFs. Give one of them.")
        if not 1 <= page <= file.pages:
            raise errors.NoSuchPage(file.file, f"has no page {page}. Its pages are 1 to {file.pages}.")
        source = store.path(file.blob)
        sheet = read_page(source, PageRef(file.file, page), pdf)
        if sheet.failure:
            raise errors.UnreadableFile(file.file, f"page {page} could not be read: {sheet.failure}.")
        picture = out if out.suffix.lower() == ".png" else out / f"{Path(file.file).stem}-p{page}.png"
        make_room([picture], [source])
        with errors.writing(str(picture)):
            draw_inspection(sheet, source, pdf, picture.absolute())
    typer.echo(errors.printable(str(picture)))
