"""Changing a project's number and directory, and the firms that its drawings offer for it."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from pipeline.model.corrections import storable
from pipeline.model.firms import NamedFirm
from pipeline.model.parties import Party
from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid
from review.jobs.models import JobEvent
from review.projects.models import Project
from review.reissue.earlier import issues_of
from review.reports.current import load_analysis
from review.rfis.models import Contact
from review.rfis.series import lock_series, set_series

MOST_CONTACTS = 40
FIELDS = ("discipline", *Party.model_fields)
#: How many issues back the firms are looked for. An addendum's few sheets may name none.
ISSUES_SEARCHED = 3


@transaction.atomic
def set_directory(
    *,
    project: Project,
    user: User,
    number: str | None = None,
    sender: Mapping[str, str] | None = None,
    contacts: Sequence[Mapping[str, str]] | None = None,
) -> None:
    """What is None stays. `contacts` take the place of all that it has."""
    require(user, Right.WRITE_RFIS)
    lock_series(project)
    project.refresh_from_db(fields=["number"])
    before = _in_words(project)
    if sender:
        set_series(project=project, user=user, **{name: _tidy(text) for name, text in sender.items()})
    if number is not None:
        project.number = number
        project.save(update_fields=["number"])
    if contacts is not None:
        rows = [Contact(project=project, **{n: _tidy(each.get(n, "")) for n in FIELDS}) for each in contacts]
        _check(rows)
        project.contacts.all().delete()
        Contact.objects.bulk_create(rows)
    after = _in_words(project)
    changes = {
        name: {"from": before[name], "to": after[name]} for name in after if after[name] != before[name]
    }
    if changes and (job := project.jobs.first()):
        JobEvent.objects.create(job=job, kind="rfi_series_set", actor=user, detail={"changes": changes})


def offered_firms(project: Project) -> list[NamedFirm]:
    """Those that the latest issue's sheets name, cut to what a contact can hold."""
    for job in issues_of(project).exclude(analysis="")[:ISSUES_SEARCHED]:
        if firms := load_analysis(job.analysis).report.firms:
            return list(map(_fitted, firms))
    return []


def _fitted(firm: NamedFirm) -> NamedFirm:
    lengths = {
        name: getattr(Contact._meta.get_field(name), "max_length", None) for name in Party.model_fields
    }
    return firm.model_copy(
        update={name: storable(getattr(firm, name))[:most] for name, most in lengths.items()}
    )


def _check(rows: Sequence[Contact]) -> None:
    if len(rows) > MOST_CONTACTS:
        raise Invalid(f"A directory holds {MOST_CONTACTS} contacts at most.")
    seen = set()
    for row in rows:
        what = f"contact for {row.discipline}" if row.discipline else "default contact"
        if not (row.name or row.firm or row.email):
            raise Invalid(f"The {what} needs a name, a firm or an email address.")
        if row.discipline.casefold() in seen:
            raise Invalid(f"There can be only one {what}.")
        seen.add(row.discipline.casefold())


def _in_words(project: Project) -> dict[str, str]:
    lines = (
        f"{each.discipline or 'Default'}: {', '.join(filter(None, each.party.model_dump().values()))}"
        for each in Contact.objects.filter(project=project)
    )
    return {"number": project.number, "contacts": "\n".join(lines)}


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
