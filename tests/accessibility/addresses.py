"""Where every page is: those of the URL table, those that need a checked set, and the admin's."""

from django.contrib import admin
from django.urls import resolve, reverse

from review.lifecycle.submit import submit_job
from tests.review.overlays.floor import key_of, papers
from tests.review.reissue.issuing import Issuer, sheet
from tests.review.sheets.partway import read_pages
from tests.urls.table import PAGES

#: Routes that the rows leave at 404, and that never give a page.
NO_PAGES = {"sso/start", "sso/callback"}


def app_pages(client, rows, folder):
    """Fails where a GET route of the table was not seen to answer, so that a new page is not left out."""
    visits = [visit for visit in PAGES if visit.method == "GET" and visit.route not in NO_PAGES]
    urls = [visit.url(rows) for visit in visits]
    urls += [reverse(name, args=[rows.done_id]) for name in ("job", "job-report")]
    urls += [reverse("moderation-item", args=[rows.flagged_id]), *_of_a_checked_set(folder)]
    urls += _of_a_set_being_read(folder / "being read")
    answers = {url: client.get(url) for url in urls}
    answered = {resolve(url).route for url, answer in answers.items() if answer.status_code < 400}
    assert not {visit.route for visit in visits} - answered
    return [url for url, answer in answers.items() if _is_page(answer)]


def admin_pages(client):
    """Each model's list and form, and once the kinds of page that are the same for all."""
    user = reverse("admin:review_user_change", args=[client.session["_auth_user_id"]])
    urls = [reverse(f"admin:{name}") for name in ("index", "password_change")]
    urls += [user.replace("change", kind) for kind in ("password", "history", "delete")]
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        urls += [reverse(f"{name}_changelist"), reverse(f"{name}_add")]
        urls += [reverse(f"{name}_change", args=[row.pk]) for row in model.objects.all()[:1]]
    return [url for url in dict.fromkeys(urls) if _is_page(client.get(url))]


def _of_a_checked_set(folder):
    """The table's job has no plans, no sheet to draw, and no issue before it."""
    issuer = Issuer(folder)
    issuer.check(issuer.paths(set=[sheet("S101", "BEAM W12x26")]), "Depot", use_ocr=False)
    job = issuer.check(issuer.paths(set=[sheet("S101", "BEAM W12x30"), *papers()]), "Depot", use_ocr=False)
    plan = f"overlays/plans/{key_of(job, 'P101')}"
    item = f"review/{job.items.first().pk}"
    parts = ("sheets/1/2", item, "overlays", plan, "changes", "changes/1/1", "changes/1/1/2/0_0.png")
    return [f"/jobs/{job.pk}/{part}" for part in parts]


def _of_a_set_being_read(folder):
    issuer = Issuer(folder)
    job = submit_job(user=issuer.user, paths=issuer.paths(set=[sheet(f"A10{n}") for n in range(3)]))
    read_pages(job, "1:1", "1:3")
    return [f"/jobs/{job.pk}", f"/jobs/{job.pk}/sheets/1/1"]


def _is_page(answer):
    body = answer.getvalue()
    return answer.status_code == 200 and answer["Content-Type"].startswith("text/html") and b"<html" in body
