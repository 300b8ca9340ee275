"""A set that is read once, to be asked any number of questions."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from pipeline.agents.context import AgentContext
from pipeline.llm.gateway import Gateway
from pipeline.model.config import RunConfig
from pipeline.model.model_settings import Server
from pipeline.pdf.pool import PdfPool
from pipeline.run.dry_run import dry_run
from pipeline.run.local import Progress, no_progress
from pipeline.run.waves.agents import linked_context


@contextmanager
def set_to_ask(
    paths: Sequence[Path], config: RunConfig, pdf: PdfPool, server: Server, progress: Progress = no_progress
) -> Iterator[AgentContext]:
    """The sheets are linked only if a tool needs that, and no check runs. All questions share one budget."""
    with dry_run(paths, config, pdf, progress) as run:
        models = run.models.budgeted(sum(file.pages for file in run.input.files))
        with closing(Gateway.local(server, models)) as gateway:
            yield replace(linked_context(run), gateway=gateway)
