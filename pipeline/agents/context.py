"""All that an agent may read and use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from pipeline.files.store import BlobStore
from pipeline.link.clusters import Cluster
from pipeline.link.linked_set import LinkedSet
from pipeline.llm.gateway import Gateway
from pipeline.model.config import RunConfig
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.finding import Finding
from pipeline.model.model_settings import ModelSettings
from pipeline.model.page import PageRef
from pipeline.model.report import InputFile
from pipeline.pdf.pool import PdfPool
from pipeline.pdf.raster import Raster, Shot


def _not_yet() -> NoReturn:
    raise LookupError("This agent works before the sheets are linked.")


@dataclass(frozen=True)
class AgentContext:
    config: RunConfig
    files: Sequence[InputFile]
    store: BlobStore
    pdf: PdfPool
    gateway: Gateway
    drawings: DrawingSet
    #: These are functions, since a worker loads each from storage and most agents need only some.
    linked: Callable[[], LinkedSet] = _not_yet
    rule_findings: Callable[[], list[Finding]] = _not_yet
    #: The notes that a model joined by their meaning.
    note_clusters: Callable[[], list[Cluster]] = _not_yet
    #: The findings of earlier waves that this agent must not repeat, or that it is to challenge.
    reported: Callable[[], list[Finding]] = _not_yet

    @property
    def models(self) -> ModelSettings:
        assert self.config.models is not None
        return self.config.models

    def render(self, ref: PageRef, shots: Sequence[Shot]) -> list[Raster]:
        """Raises PdfFailure."""
        source = self.store.path(next(file.blob for file in self.files if file.file == ref.file))
        rasters: list[Raster] = self.pdf.call(
            "pipeline.pdf.render:render_for_a_model", source, ref.page, shots
        )
        return rasters
