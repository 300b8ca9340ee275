"""`Authorization: Bearer ...` on the API."""

from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import APIException, AuthenticationFailed

from conflict_checker.sso.claims import admitted_user
from conflict_checker.sso.errors import BadToken, SsoError
from conflict_checker.sso.provider import Claims, provider_at


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        sso = settings.SSO
        if sso is None:
            raise AuthenticationFailed(
                "Single sign-on is off. Send an API token as `Authorization: Token ...`."
            )
        try:
            claims = provider_at(sso.issuer).verified(key, audience=sso.audience)
            if _is_id_token(claims):
                raise BadToken("This is an ID token. Send the access token.")
            return admitted_user(claims, sso), None
        except BadToken as error:
            raise AuthenticationFailed(str(error)) from error
        except SsoError as error:
            refusal = APIException(str(error))
            refusal.status_code = error.status
            raise refusal from error


def _is_id_token(claims: Claims) -> bool:
    """One has the client as its audience too. Keycloak names the type, and has put a nonce in both."""
    if claims.get("typ") in ("ID", "Bearer"):
        return bool(claims["typ"] == "ID")
    return "nonce" in claims or "at_hash" in claims


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "oidcBearer"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"}
