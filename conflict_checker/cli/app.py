"""The commands, and the exit status of each way that one can end."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from conflict_checker.cli import serve
from conflict_checker.cli.ask import ask
from conflict_checker.cli.changes import changes
from conflict_checker.cli.check import check
from conflict_checker.cli.checklist import checklist
from conflict_checker.cli.doctor import doctor
from conflict_checker.cli.inspect import inspect
from conflict_checker.cli.mcp import mcp
from pipeline.model.errors import DISK_FULL, InputError, is_disk_full, printable

PROGRAM = "conflict-checker"
BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(check)
app.command()(ask)
app.command()(changes)
app.command()(checklist)
app.command()(inspect)
app.command()(mcp)
app.command()(doctor)
app.command()(serve.up)
app.command()(serve.user)
app.command(context_settings=serve.PASS_THROUGH)(serve.manage)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"{PROGRAM} {version(PROGRAM)}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find contradictions in a construction drawing set."""


def main(args: Sequence[str] | None = None) -> int:
    try:
        status = app(args, prog_name=PROGRAM, standalone_mode=False)
    except InputError as error:
        return _refuse(str(error), BAD_INPUT)
    except typer.TyperException as error:
        hint = " See --help." if error.exit_code == BAD_INPUT else ""
        return _refuse(" ".join(error.format_message().split()) + hint, error.exit_code)
    except Exception as error:
        if not is_disk_full(error):
            raise
        return _refuse(DISK_FULL, 1)
    return status if isinstance(status, int) else 0


def _refuse(line: str, status: int) -> int:
    print(f"{PROGRAM}: {printable(line)}", file=sys.stderr)
    return status
