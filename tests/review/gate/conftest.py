"""A job in review whose findings a scripted model made from two sheets built by hand: there is no PDF."""

import pytest
from django.utils import timezone

from pipeline.agents.brain.ranking import numbered
from pipeline.agents.brief import Area, Brief
from pipeline.agents.claims import ConflictFinder
from pipeline.agents.verifier import verify_findings
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Quote, Text
from pipeline.model.sheet import Sheet, TitleBlock
from pipeline.run.waves.agent_wave import AgentWave
from pipeline.run.waves.agents import linked_context
from pipeline.run.waves.label import LABEL
from pipeline.run.waves.read import READ
from review.jobs.models import Phase, StepState
from review.jobs.runs import run_of
from review.storage.blobs import blobs
from tests.review.factories import make_analysis, make_job, open_job
from tests.review.gate.claims import LINES

PAGE = Box(0, 0, 2000, 2000)


class Finder(ConflictFinder):
    stage = "conflict"

    def plan(self):
        areas = tuple(Area(sheet.ref, PAGE) for sheet in self.context.drawings.sheets)
        return [Brief(f"scope-{n}", "critic", f"scope {n}", areas) for n in (1, 2, 3)]


def _sheet(page, number):
    texts = [Text(text, Box(100, 200 * n, 300, 200 * n + 10), 10) for n, text in enumerate(LINES[number], 1)]
    block = TitleBlock(number=Quote(number, Box(1900, 1900, 1950, 1920)))
    return Sheet(PageRef("set.pdf", page), 2000, 2000, "text", texts, block)


@pytest.fixture
def judged(transactional_db, served, monkeypatch):
    """Takes the claims of each scope in turn, and gives the job. The requests so far are forgotten."""
    finder = AgentWave("finder", "Finding", Finder, linked_context)
    monkeypatch.setattr("pipeline.run.waves.rerun.FINDERS", (finder,))

    def judged(*scopes, rules=(), set_aside=(), **config):
        job = make_job(models=served.settings(), **config)
        drawings = DrawingSet([_sheet(page, number) for page, number in enumerate(LINES, 1)])
        stored = blobs.add_bytes(READ.output_json.dump_json(drawings))
        step = {"run": 1, "phase": Phase.FOLD, "state": StepState.DONE, "due_at": timezone.now()}
        job.steps.create(wave=READ.name, result=stored, **step)
        job.steps.create(wave=LABEL.name, result=blobs.add_bytes(b"[]"), **step)
        found = []
        for n, claims in enumerate(scopes, 1):
            served.on("critic", {"findings": claims})
            found += finder.work(run_of(job), f"scope-{n}").value.findings
        verified = verify_findings(linked_context(run_of(job)), found)
        kept = numbered([*verified.kept, *rules])
        suppressed = numbered([*verified.suppressed, *set_aside], after=kept)
        served.requests.clear()
        return open_job(job, make_analysis(kept, suppressed=suppressed, mode=job.config.mode))

    return judged
