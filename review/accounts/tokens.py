"""API tokens. Only a hash is stored, so a token is shown once."""

import hashlib
import secrets

from django.db.models import QuerySet
from django.utils import timezone

from review.accounts.models import ApiToken, User


def issue_token(user: User, *, name: str = "") -> str:
    return save_with_secret(ApiToken(user=user, name=name))


def save_with_secret(token: ApiToken) -> str:
    token.secret = secrets.token_hex(32)
    token.digest, token.prefix = _digest(token.secret), token.secret[:8]
    token.save()
    return token.secret


def user_for_token(token: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(token), tokens__revoked_at=None, is_active=True).first()


def revoke_tokens(tokens: QuerySet[ApiToken]) -> int:
    return tokens.filter(revoked_at=None).update(revoked_at=timezone.now())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
