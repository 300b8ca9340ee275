"""Why single sign-on let nobody in. Each one's `str()` is a sentence for the user."""


class SsoError(Exception):
    status = 403


class BadToken(SsoError):
    status = 401


class NotAdmitted(SsoError):
    """The provider vouches for someone who has no place here."""


class ProviderDown(SsoError):
    status = 503

    def __init__(self) -> None:
        super().__init__(
            "The single sign-on provider is not answering as it should. Try again in a few minutes. "
            "If it lasts, an admin will find the cause in the server’s log."
        )
