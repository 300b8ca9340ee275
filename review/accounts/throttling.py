"""Sign-in throttling, by django-axes. The limits are in the settings."""

from typing import Any

from axes.backends import AxesStandaloneBackend
from django.http import HttpRequest


class PasswordThrottle(AxesStandaloneBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> None:
        # Axes raises for a call with no request, which only code on the server can make.
        if request is not None:
            super().authenticate(request, username, password, **more)
