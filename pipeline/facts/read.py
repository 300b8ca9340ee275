from pipeline.config import RunConfig
from pipeline.drawing_set import DrawingSet
from pipeline.facts.project import ProjectFacts
from pipeline.report.schema import ProjectIntelligence


def read_facts(drawings: DrawingSet, config: RunConfig) -> ProjectFacts:
    return ProjectFacts(intelligence=ProjectIntelligence(disciplines=drawings.disciplines))
