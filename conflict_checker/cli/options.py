"""The options of `check` that only the pipeline can judge."""

import typer
from pydantic import ValidationError

from pipeline.model.stated_facts import StatedFacts


def stated_facts(options: list[str]) -> StatedFacts:
    given = {name.strip(): value for name, _, value in (option.partition("=") for option in options)}
    try:
        return StatedFacts.typed(given)
    except ValidationError as error:
        first = error.errors()[0]
        cause = "no such fact" if first["type"] == "extra_forbidden" else first["msg"]
        raise typer.BadParameter(f"{first['loc'][0]}: {cause}.", param_hint="--fact") from error


def known_checks(ids: list[str]) -> tuple[str, ...]:
    if not ids:
        return ()
    # Otherwise the checks are loaded while the sheets are being read.
    from pipeline.checks.catalogue import CHECKS

    if unknown := sorted(set(ids) - {check.id for check in CHECKS}):
        raise typer.BadParameter(f"there is no check {unknown[0]}.", param_hint="--skip")
    return tuple(ids)
