"""The firms that a set's title blocks name."""

from pipeline.model.parties import Party


class NamedFirm(Party):
    """As printed. Its `firm` is empty where only a logo names it."""

    #: What it is called on the sheet: "Plumbing Designer".
    role: str = ""
    #: Those that its role names, or else those of the sheets that bear it.
    disciplines: tuple[str, ...] = ()
    #: The first sheet that names it.
    sheet: str = ""

    @property
    def party(self) -> Party:
        return Party(**self.model_dump(include=set(Party.model_fields)))
