"""Whom an RFI goes to, and who sends it."""

from pipeline.model.finding import Record


class Party(Record):
    name: str = ""
    firm: str = ""
    email: str = ""
    phone: str = ""
    #: As on an envelope, in lines.
    address: str = ""

    def __bool__(self) -> bool:
        return any(self.model_dump().values())

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.name, self.firm))) or self.email


class Parties(Record):
    """An RFI's heading. A party that nobody has named is empty, and false."""

    to: Party = Party()
    sender: Party = Party()
    project_number: str = ""
    #: The hash of the sender's logo, a stored PNG.
    logo: str = ""
