import pytest

from tests.review.factories import decide_on, gated_job, make_finding
from tests.review.pages.browsing import item_of, item_url, text

pytestmark = pytest.mark.usefixtures("moderator")


def shown(client, job):
    """What a browser would send back of the typed fields, untouched."""
    form = client.get(item_url(job)).context["form"].typed
    values = {name: value.replace("\n", "\r\n") for name, value in form.initial.items()}
    return {"decision": "confirm", **values, **{f"initial-{name}": value for name, value in values.items()}}


def test_an_untouched_form_corrects_nothing(client):
    job = gated_job([make_finding(description="One\ntwo\0", sheets=("A101", "a, b.pdf p. 2"))])
    client.post(item_url(job), shown(client, job))
    assert (item_of(job).action, item_of(job).changes) == ("approved", {})


def test_every_field_can_be_corrected_and_the_page_shows_the_difference(client):
    job = gated_job()
    [quote] = client.get(item_url(job)).context["form"].typed.quotes
    typed = {
        "severity_correction": "low",
        "category_correction": "detail_gap",
        "title": "Callout 1 points to a <wrong> sheet",
        "description": "It means A502.",
        "location": "Lobby",
        "sheets": "A502",
        "removed_quotes": quote,
        "quote_page": "0",
        "quote_text": "5/A502",
        "quote_box": "10, 10, 90, 30",
    }
    client.post(item_url(job), shown(client, job) | typed)
    finding = item_of(job).payload
    assert len(item_of(job).changes) == 7
    assert (finding.sheets, [quote.source_text for quote in finding.evidence]) == (("A502",), ["5/A502"])
    assert "to a <del>missing </del><ins>&lt;wrong&gt; </ins>sheet" in client.get(item_url(job)).text


def test_a_page_left_open_neither_undoes_nor_overwrites_a_later_correction(client, moderator):
    job = gated_job()
    stale = shown(client, job)
    decide_on(job, moderator, corrections={"title": {"from": stale["title"], "to": "Newer"}})
    assert client.post(item_url(job), stale).status_code == 302
    assert client.post(item_url(job), stale | {"title": "Older"}).status_code == 409
    assert item_of(job).payload.title == "Newer"


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"title": ""}, "A finding needs a title."),
        ({"quote_text": "5/A502"}, "A new quote needs this."),
        ({"quote_page": "0", "quote_text": "5", "quote_box": "1 2 nan 4"}, "Enter a number."),
    ],
)
def test_a_wrong_correction_saves_nothing_and_keeps_the_rest(client, typed, problem):
    job = gated_job()
    response = client.post(item_url(job), shown(client, job) | typed | {"description": "Kept words"})
    assert (response.status_code, item_of(job).decided) == (400, False)
    assert problem in text(response)
    assert "Kept words" in text(response)
