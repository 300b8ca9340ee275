"""The table's URLs that are pages."""

from tests.urls.table import PAGES


def whole_pages(client, rows):
    """Each whole HTML page that this client gets, by its URL. Pictures, files and fragments are left out."""
    pages = {}
    for url in dict.fromkeys(visit.url(rows) for visit in PAGES if visit.method == "GET"):
        response = client.get(url)
        body = response.getvalue()
        if response.get("Content-Type", "").startswith("text/html") and b"<html" in body:
            pages[url] = body.decode()
    return pages
