"""A double click posts a form twice. The second post waits for the first, and goes where that one led."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone

from pipeline.model.digest import digest
from review.rfis.models import Press

P = ParamSpec("P")
R = TypeVar("R", bound=HttpResponseBase)

#: After this, the same form is a new request.
REMEMBERED = timedelta(seconds=30)
#: Seconds between two looks at the first post.
PAUSE = 0.1


def once(
    view: Callable[Concatenate[HttpRequest, P], R],
) -> Callable[Concatenate[HttpRequest, P], R | HttpResponseRedirect]:
    """A post that is refused, or ends in no redirect, changed nothing, so it is forgotten."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> R | HttpResponseRedirect:
        # Each showing of a page has a token of its own, which tells a repeat from a second visit.
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *args, **kwargs)
        key = _key(request)
        while True:
            Press.objects.filter(created_at__lt=timezone.now() - REMEMBERED).delete()
            press, first = Press.objects.get_or_create(key=key)
            if first:
                break
            if press.led_to:
                return HttpResponseRedirect(press.led_to)
            time.sleep(PAUSE)
        mine = Press.objects.filter(pk=press.pk)
        try:
            response = view(request, *args, **kwargs)
            # The browser drops the first post's answer, so the second must be told the refusal itself.
            if "Location" in response and not _refused(request):
                mine.update(led_to=response["Location"])
            return response
        finally:
            mine.filter(led_to="").delete()

    return guarded


def _refused(request: HttpRequest) -> bool:
    said: Any = messages.get_messages(request)
    refused = any(message.level == messages.ERROR for message in said)
    # Reading them would otherwise count as showing them.
    said.used = False
    return refused


def _key(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    return digest(str(request.user.pk), request.path, repr(sorted(request.POST.lists())), repr(files))
