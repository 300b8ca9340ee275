"""Who answers a project's RFIs, and the To and From of each."""

from pipeline.model.parties import Parties, Party
from review.projects.models import Project
from review.rfis.models import LoggedRfi
from review.rfis.series import series_of


class Directory:
    """A project's contacts and sender, read once for any number of its RFIs."""

    def __init__(self, project: Project) -> None:
        self.project, self.series = project, series_of(project)
        self._contacts = {contact.discipline.casefold(): contact for contact in project.contacts.all()}

    def answers_for(self, discipline: str) -> Party:
        """The default contact, where the discipline has none of its own."""
        contact = self._contacts.get(discipline.strip().casefold()) or self._contacts.get("")
        return contact.party if contact else Party()

    def as_now(self, discipline: str) -> Parties:
        return Parties(
            to=self.answers_for(discipline),
            sender=self.series.sender,
            project_number=self.project.number,
            logo=self.series.logo,
        )

    def parties(self, rfi: LoggedRfi) -> Parties:
        """One that was sent keeps those that it went with."""
        if rfi.sent_with:
            return Parties.model_validate(rfi.sent_with)
        if rfi.sent_on:
            # Version 0.1.0 kept only the firm.
            return Parties(sender=Party(firm=rfi.firm or self.series.firm))
        return self.as_now(rfi.discipline)


def parties_of(rfi: LoggedRfi) -> Parties:
    return Directory(rfi.project).parties(rfi)
