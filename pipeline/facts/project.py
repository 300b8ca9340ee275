"""What is known of the project as a whole."""

from pipeline.finding import Record
from pipeline.report.schema import Jurisdiction, ProjectIntelligence


class ProjectFacts(Record):
    jurisdiction: Jurisdiction = Jurisdiction()
    intelligence: ProjectIntelligence = ProjectIntelligence()
