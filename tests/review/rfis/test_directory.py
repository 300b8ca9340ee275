from io import BytesIO

import pymupdf
import pytest
from django.urls import reverse
from PIL import Image

from pipeline.model.firms import NamedFirm
from review.errors import Invalid
from review.lifecycle.deleting import delete_project
from review.projects.files import remove_unused_files
from review.rfis.contacts import set_directory
from review.rfis.directory import Directory, parties_of
from review.rfis.editing import edit_rfi, set_status
from review.rfis.logo import set_logo
from review.rfis.series import lock_series, series_of
from review.storage.blobs import blobs
from tests.review.factories import make_finding, make_job, make_user
from tests.review.rfis.jobs import give_logo, one_rfi, picture, published

ARCHITECT = NamedFirm(firm="Arc <b>", email="a@arc.example", disciplines=("Architectural",), sheet="A101")
ENGINEER = NamedFirm(firm="Flow", phone="555-010-0100", disciplines=("Mechanical", "Plumbing"), sheet="M101")


def as_shown(page):
    """What a browser sends of the page, untouched."""
    context = page.context
    forms = [context["form"], context["contacts"].management_form, *context["contacts"]]
    fields = (field for form in (*forms, *(form for _, form in context["offers"])) for field in form)
    return {f.html_name: f.value() for f in fields if f.value() is not None and f.value() is not False}


def test_the_firms_of_the_drawings_are_saved_with_nothing_typed(client, user):
    project = published(user, [make_finding()], firms=(ARCHITECT, ENGINEER)).project
    url = reverse("rfi-directory", args=[project.pk])
    page = client.get(url)
    assert b"Arc &lt;b&gt;" in page.content
    assert client.post(url, as_shown(page) | {"number": "17-042", "logo": picture()}).status_code == 302
    firms = {"": "Arc <b>", "Architectural": "Arc <b>", "Mechanical": "Flow", "Plumbing": "Flow"}
    assert dict(project.contacts.values_list("discipline", "firm")) == firms
    assert Directory(project).answers_for("Civil") == ARCHITECT.party
    assert client.post(url, as_shown(page)).status_code == 400
    page = client.get(url)
    assert not page.context["offers"]
    assert client.post(url, as_shown(page) | {"contacts-0-remove": "on"}).status_code == 302
    assert not Directory(project).answers_for("Civil")
    assert client.get(reverse("rfi-logo", args=[project.pk]))["Content-Type"] == "image/png"


def test_a_sent_rfi_keeps_its_parties_and_prints_them(client, user):
    rfi = one_rfi(user, title="The first floor's office")
    sender = {"firm": "Builders", "contact": "Pat", "address": "1 Main St\nTown"}
    contacts = [{"discipline": "architectural", "name": "Ann", "firm": "Arc"}, {"firm": "Anyone"}]
    set_directory(project=rfi.project, user=user, number="17-042", sender=sender, contacts=contacts)
    give_logo(rfi.project, user, picture())
    rfi = edit_rfi(rfi=rfi, user=user, version=1, discipline="Architectural", specification="08 71 00")
    rfi = set_status(rfi=rfi, user=user, version=rfi.version, status="sent")
    set_directory(project=rfi.project, user=user, number="9", sender={"contact": "Kim"}, contacts=[])
    set_logo(project=rfi.project, user=user, upload=None)
    assert str(parties_of(rfi).to) == "Ann, Arc"
    [page] = pymupdf.open(stream=client.get(reverse("rfi-pdf", args=[rfi.pk])).getvalue())
    printed = " ".join(page.get_text().split())
    for words in ("TO Ann, Arc", "FROM Pat, Builders 1 Main St, Town", "Project no. 17-042", "08 71 00"):
        assert words in printed
    assert "The first floor's office" in printed
    assert len(page.get_images()) == 2


def test_a_new_project_takes_the_sender_and_keeps_the_logo_when_the_old_one_goes(user):
    old = make_job(user).project
    set_directory(project=old, user=user, number="1", sender={"firm": "Builders", "phone": "555"})
    give_logo(old, user, picture((3000, 300), "JPEG", "CMYK"))
    series = lock_series(type(old).objects.create(name="Another", created_by=user))
    delete_project(project=old, user=make_user("admin"))
    remove_unused_files()
    assert (series.sender.phone, series.project.number) == ("555", "")
    assert Image.open(BytesIO(blobs.read(series.logo))).size == (720, 72)


@pytest.mark.parametrize(
    ("upload", "why"),
    [
        (lambda: BytesIO(b"<svg/>"), "not a PNG"),
        (lambda: picture(kind="GIF"), "not a PNG"),
        (lambda: BytesIO(picture().read()[:45]), "not a PNG"),
        (lambda: picture((5000, 4000), mode="1"), "pixels"),
        (lambda: BytesIO(bytes(2**21 + 1)), "2 MB"),
    ],
)
def test_a_logo_is_a_picture_of_bounded_size(user, upload, why):
    project = make_job(user).project
    with pytest.raises(Invalid, match=why):
        give_logo(project, user, upload())
    assert not series_of(project).logo


def test_the_api_takes_back_what_it_gives_and_refuses_two_contacts_for_a_discipline(client, user):
    url = f"/api/v1/projects/{make_job(user).project_id}/directory"

    def patch(body):
        return client.patch(url, body, "application/json")

    given = patch({"number": "7", "sender": {"firm": "Builders"}, "contacts": [{"firm": "Arc"}]}).json()
    assert (given["number"], given["sender"]["firm"], given["contacts"][0]["firm"]) == (
        "7",
        "Builders",
        "Arc",
    )
    assert patch(given).json() == given
    assert patch({"number": "8", "contacts": [{"firm": "A"}, {"firm": "B"}]}).status_code == 400
    assert client.get(url).json() == given
    assert client.post(url.replace("directory", "logo"), {"file": picture()}).status_code == 204
    assert client.get(url).json()["has_logo"]
