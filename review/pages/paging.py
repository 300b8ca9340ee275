"""One page of a list that grows with a job's findings."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

ROWS_A_PAGE = 50
Row = TypeVar("Row")


def page_of(
    request: HttpRequest,
    rows: Sequence[Row],
    *,
    name: str = "page",
    anchors: Callable[[Row], Iterable[str]] | None = None,
) -> Page[Row]:
    """The page that the parameter `name` numbers, or else the first that has `?at=` among its `anchors`."""
    number: str | int | None = request.GET.get(name)
    if number is None and anchors and (sought := request.GET.get("at")):
        number = next((at for at, row in enumerate(rows) if sought in anchors(row)), 0) // ROWS_A_PAGE + 1
    return Paginator(rows, ROWS_A_PAGE).get_page(number)
