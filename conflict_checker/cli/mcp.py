"""`conflict-checker mcp`."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from conflict_checker.garbage import seldom_collecting


def mcp(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", readable=False, help="PDFs, folders and ZIPs: one set."),
    ],
    no_ocr: Annotated[bool, typer.Option("--no-ocr", help="Leave pictures and stroked text unread.")] = False,
) -> None:
    """Serve one set to your own assistant, by MCP on standard input and output."""
    from pipeline.pdf.pool import PdfPool

    with seldom_collecting(), PdfPool() as pdf:
        pdf.start("pipeline.read.pdf_page")
        from conflict_checker.assistant.opening import Opening
        from conflict_checker.assistant.server import serve
        from pipeline.model.config import RunConfig

        with Opening(paths, RunConfig(use_model=False, use_ocr=not no_ocr), pdf) as opening:
            # Ctrl-C would otherwise wait for a line of input. The helpers end with this process.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            serve(opening)
