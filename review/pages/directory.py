"""A project's number, the sender of its RFIs, and who answers them."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from pipeline.model.firms import NamedFirm
from pipeline.model.sheet_number import DISCIPLINES
from review.accounts.access import Right, require
from review.accounts.models import User
from review.errors import Invalid
from review.jobs.uploads import paths_of
from review.pages.directory_forms import Contacts, OfferForm, SenderForm
from review.projects.access import get_project
from review.projects.models import Project
from review.rfis.contacts import FIELDS, offered_firms, set_directory
from review.rfis.directory import Directory
from review.rfis.logo import set_logo
from review.rfis.series import lock_series, series_of
from review.storage.blobs import blobs

SENDER = ("firm", "contact", "email", "phone", "address")
Offer = tuple[NamedFirm, OfferForm]


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def directory_page(request: HttpRequest, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id)
    data = request.POST if request.method == "POST" else None
    stored, listed = _stored(project)
    form = SenderForm(data, request.FILES or None, initial=stored)
    contacts = Contacts(data, initial=None if data else listed, prefix="contacts")
    offers = list(_offers(project, listed, data))
    if data is not None:
        user = require(request.user, Right.WRITE_RFIS)
        if all([form.is_valid(), contacts.is_valid(), *(offer.is_valid() for _, offer in offers)]):
            try:
                _save(project, user, form.cleaned_data, contacts.cleaned_data, offers)
            except Invalid as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, "Saved.")
                return redirect("rfi-directory", project.pk)
        # Whoever has read the refusal may save over what is there now.
        form.data = {**data.dict(), "seen": stored["seen"]}
    directory = Directory(project)
    asked = sorted(set(project.rfis.filter(sent_on=None).values_list("discipline", flat=True)) - {""})
    context = {
        "project": project,
        "series": directory.series,
        "form": form,
        "contacts": contacts,
        "offers": offers,
        "disciplines": sorted({*DISCIPLINES.values(), *asked}),
        "unanswered": [name for name in asked if not directory.answers_for(name)],
    }
    return render(request, "rfis/directory.html", context, status=200 if data is None else 400)


@login_required
@require_safe
@cache_control(private=True, no_cache=True)
def logo(request: HttpRequest, project_id: int) -> HttpResponse:
    if not (sha256 := series_of(get_project(request.user, project_id)).logo):
        raise Http404
    return HttpResponse(blobs.read(sha256), content_type="image/png")


def _stored(project: Project) -> tuple[dict[str, str], list[dict[str, Any]]]:
    series = series_of(project)
    own = {"number": project.number, **{name: getattr(series, name) for name in SENDER}}
    listed = [dict(each) for each in project.contacts.values(*FIELDS)]
    return own | {"seen": _digest(own, listed)}, listed


def _offers(project: Project, listed: Sequence[dict[str, Any]], data: Any) -> Iterator[Offer]:
    """Those that are not in the directory. While it is empty, the first firm of each discipline is ticked."""
    known = {each[name].casefold() for each in listed for name in ("firm", "email", "phone")} - {""}
    taken = {each["discipline"] for each in listed}
    for firm in offered_firms(project):
        if known.isdisjoint(words.casefold() for words in (firm.firm, firm.email, firm.phone)):
            free = [name for name in firm.disciplines if name not in taken]
            add = bool(free and firm.firm and not listed)
            taken.update(free if add else ())
            initial = {"add": add, "firm": firm.firm, "disciplines": ", ".join(free)}
            # Named for the firm, since a new issue may offer others before the page is sent.
            yield firm, OfferForm(data, initial=initial, prefix=f"offer-{_digest(firm.party)}")


@transaction.atomic
def _save(
    project: Project, user: User, own: dict[str, Any], rows: Sequence[dict[str, Any]], offers: Sequence[Offer]
) -> None:
    lock_series(project)
    project.refresh_from_db(fields=["number"])
    if own["seen"] != _stored(project)[0]["seen"]:
        raise Invalid(
            "Someone changed the directory since you opened it. Save again to replace their changes."
        )
    contacts = [row for row in rows if any(row.values()) and not row["remove"]]
    added = [
        firm.party.model_dump() | {"firm": offer.cleaned_data["firm"], "discipline": name.strip()}
        for firm, offer in offers
        if offer.cleaned_data["add"]
        for name in offer.cleaned_data["disciplines"].split(",")
    ]
    contacts += added
    if all(each["discipline"] for each in contacts):
        # The architect leads the design team.
        contacts += [each | {"discipline": ""} for each in added if each["discipline"] == "Architectural"][:1]
    sender = {name: own[name] for name in SENDER}
    set_directory(project=project, user=user, number=own["number"], sender=sender, contacts=contacts)
    if own["logo"] or own["no_logo"]:
        set_logo(project=project, user=user, upload=paths_of([own["logo"]])[0] if own["logo"] else None)


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
