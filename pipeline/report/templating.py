"""The Jinja templates of the report's files. The app's pages show the same macros."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from pipeline.model import phrases
from pipeline.model.evidence import with_verdicts
from pipeline.model.finding import SEVERITIES
from pipeline.model.trades import trade_name, trade_names
from pipeline.report import wording
from pipeline.report.addenda import item_rows
from pipeline.report.facts import fact_rows
from pipeline.report.unchecked import place_groups, sheet_sizes

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def templates(local_time: Callable[[datetime], datetime] = lambda when: when) -> "Environment":
    # Imported here, so that a run that writes only JSON does not wait for it.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("pipeline.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        w=wording,
        phrases=phrases,
        severities=SEVERITIES,
        trade_name=trade_name,
        trade_names=trade_names,
        fact_rows=fact_rows,
        item_rows=item_rows,
        place_groups=place_groups,
        sheet_sizes=sheet_sizes,
        with_verdicts=with_verdicts,
        local_time=local_time,
    )
    return environment
