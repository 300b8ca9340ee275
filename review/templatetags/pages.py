"""What the page templates need beyond Django's own filters."""

from datetime import timedelta

from django import template
from django.conf import settings
from django.core.paginator import Page
from django.utils import timezone

from pipeline.model import phrases, trades
from pipeline.report import wording
from pipeline.report.templating import templates
from review.accounts import access

register = template.Library()
register.filter(phrases.counted)
register.filter(phrases.listed)
register.filter(trades.trade_names)


@register.simple_tag
def report_macro(name: str, *arguments: object) -> str:
    """`parts.facts` is the macro `facts` in pipeline/report/templates/parts.html. Jinja escapes the text."""
    file, macro = name.split(".")
    html: str = getattr(templates(timezone.localtime).get_template(f"{file}.html").module, macro)(*arguments)
    return html


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, number: int) -> str:
    """For `parts/pager.html`. It keeps the filters. `list_url` and `anchor` come before and after them."""
    query = context["request"].GET.copy()
    query[context.get("pager", "page")] = str(number)
    if "pager" not in context:
        query.pop("at", None)
    return f"{context.get('list_url', '')}?{query.urlencode()}{context.get('anchor', '')}"


@register.filter
def page_numbers(page: Page[object]) -> list[int | str]:
    return list(page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1))


@register.simple_tag
def single_sign_on() -> bool:
    return settings.SSO is not None


@register.filter
def can(user: access.Caller, right: str) -> bool:
    return access.can(user, access.Right[right])


@register.filter
def worded(code: str, table: str) -> str:
    """`table` names one of the dictionaries in `pipeline.report.wording`."""
    return wording.worded(getattr(wording, table), code)


@register.filter
def dollars(amount: float) -> str:
    """A call can cost a fraction of a cent."""
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


@register.filter
def stage_name(stage: str) -> str:
    name = stage.removeprefix("agent.")
    return "RFI" if name == "rfi" else name.capitalize()


@register.filter
def lasting(time: timedelta) -> str:
    """In the largest unit of which it holds at least two."""
    seconds = int(time.total_seconds())
    for unit, size in (("d", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size} {unit}"
    return f"{seconds} s"
