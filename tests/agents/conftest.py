from dataclasses import replace

import pytest

from pipeline.model.config import RunConfig
from pipeline.model.model_settings import ModelSettings
from pipeline.run.dry_run import dry_run
from pipeline.run.waves.agents import linked_context
from pipeline.sample import kit
from tests.agents.specialist_sets import plan
from tests.drawn import save


@pytest.fixture(scope="session")
def office_set(tmp_path_factory, pdf):
    """Two plans of one floor, a schedule, notes and a detail. Its model is never asked."""
    floor = plan("A101", "FIRST FLOOR PLAN")
    ducts = plan("M101", "FIRST FLOOR HVAC PLAN", note="24x12 DUCT UP", corner=1200 + 300j, factor=1j)
    kit.tag(ducts, (900, 450), "EF-1", "hexagon")
    kit.bubble(floor, (950, 800), "5", "A501")
    details = kit.sheet("A501", "DETAILS")
    for at, words in enumerate(["DUCT PASSES BESIDE THE COLUMN", "2x6 FURRING", "GYPSUM BOARD"]):
        details.text((500, 400 + 90 * at), words)
    kit.view_title(details, (400, 800), "5", "CHASE AT COLUMN")
    schedules = kit.sheet("M601", "SCHEDULES")
    rows = [["EF-1", "TOILET", "250"], ["EF-2", "KITCHEN", "600"]]
    kit.table(schedules, (200, 200), "FAN SCHEDULE", ["MARK", "SERVES", "CFM"], rows)
    kit.general_notes(schedules, (1200, 200), ["DO NOT RUN FLEXIBLE DUCTS THROUGH RATED WALLS. " * 2])
    path = save(tmp_path_factory.mktemp("office") / "set.pdf", floor, ducts, details, schedules)
    with dry_run([path], RunConfig(models=ModelSettings.one_model("none"), use_ocr=False), pdf) as run:
        yield linked_context(run)


@pytest.fixture
def office(office_set, scripted):
    """Makes an agent's context on that set, with the scripted model."""

    def context(**settings):
        config = office_set.config.model_copy(update={"models": scripted.settings(**settings)})
        return replace(office_set, config=config, gateway=scripted.gateway(config.models))

    return context
