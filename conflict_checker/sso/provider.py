"""Finds the provider by discovery, and verifies what it signed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import jwt
import requests
from pydantic import BaseModel, ValidationError

from conflict_checker.sso.errors import BadToken, ProviderDown

logger = logging.getLogger(__name__)
Claims = dict[str, Any]

TIMEOUT_SECONDS = 5
#: Anyone can send a token with an unknown key id, and each must not cost the provider a request.
REFETCH_SECONDS = 10
#: How long a key that the provider has withdrawn can still be trusted.
KEY_SECONDS = 300
CLOCK_SKEW_SECONDS = 30
#: Public-key ones only: with a shared secret, whoever can verify can also sign.
ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]


class Discovery(BaseModel):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None


@contextmanager
def reaching_provider() -> Iterator[None]:
    try:
        yield
    except (OSError, ValidationError, jwt.PyJWKClientConnectionError, jwt.PyJWKSetError) as error:
        logger.error("The single sign-on provider failed: %s", error)
        raise ProviderDown from error


def discover(issuer: str) -> Discovery:
    with reaching_provider():
        address = f"{issuer.rstrip('/')}/.well-known/openid-configuration"
        response = requests.get(address, timeout=TIMEOUT_SECONDS)
        response.raise_for_status()
        found = Discovery.model_validate_json(response.content)
    if found.issuer.rstrip("/") != issuer.rstrip("/"):
        logger.error("OIDC_ISSUER is %s, but the provider there calls itself %s.", issuer, found.issuer)
        raise ProviderDown
    return found


class Provider:
    def __init__(self, issuer: str) -> None:
        self.discovery = discover(issuer)
        self.keys = jwt.PyJWKClient(
            self.discovery.jwks_uri,
            lifespan=KEY_SECONDS,
            timeout=TIMEOUT_SECONDS,
            cooldown_duration=REFETCH_SECONDS,
        )

    def verified(self, token: str, *, audience: str) -> Claims:
        try:
            with reaching_provider():
                key = self.keys.get_signing_key_from_jwt(token)
            claims = jwt.decode(
                token,
                key,
                algorithms=ALGORITHMS,
                audience=audience,
                issuer=self.discovery.issuer,
                leeway=CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "iat", "sub"]},
            )
        except jwt.PyJWTError as error:
            raise BadToken(_in_words(error, audience)) from error
        except ValueError as error:  # PyJWT lets this through when the keys' address answers with a page
            logger.error("The single sign-on provider's keys are not JSON: %s", error)
            raise ProviderDown from error
        if not claims["sub"]:
            raise BadToken("The token names nobody.")
        return claims


@cache
def provider_at(issuer: str) -> Provider:
    """One for each process, which keeps the keys. A failure is not kept."""
    return Provider(issuer)


def _in_words(error: jwt.PyJWTError, audience: str) -> str:
    match error:
        case jwt.ExpiredSignatureError():
            return "The token has expired."
        case jwt.InvalidAudienceError() | jwt.MissingRequiredClaimError(claim="aud"):
            return f"The token’s audience does not include {audience}. The provider needs an audience mapper."
        case jwt.PyJWKClientError():
            return "The token is signed with a key that the provider is not known to have."
        case _:
            return f"The token is not valid: {error}."
