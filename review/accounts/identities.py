"""Users whom a single sign-on provider vouches for."""

import hashlib
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from review.accounts.models import User
from review.accounts.users import FIRST_ADMIN, set_roles

#: Leaves room for a suffix in a username's 150 characters.
LONGEST_NAME = 130


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str
    stated_at: datetime
    roles: frozenset[str]
    name: str
    email: str


def user_for_identity(identity: Identity) -> User | None:
    """Their user, brought up to date. A stranger with no role gets none.

    Only issuer and subject find a user: people can often choose their own name and email at a provider.
    """
    key = {"sso_issuer": identity.issuer, "sso_subject": identity.subject}
    user = User.objects.filter(**key).first()
    if user is None and not identity.roles:
        return None
    if user and user.sso_stated_at == identity.stated_at and set(user.roles) == identity.roles:
        return user
    with transaction.atomic():
        if user is None:
            fresh = {"username": _free_name(identity), "password": make_password(None)}
            user, _ = User.objects.get_or_create(defaults=fresh, **key)
        _follow(user, identity)
    return user


def _follow(user: User, identity: Identity) -> None:
    # An older token is still valid for a while, and must not bring back a role that a newer one lost.
    not_newer = Q(sso_stated_at=None) | Q(sso_stated_at__lte=identity.stated_at)
    with suppress(ValidationError):
        user.email = User._meta.get_field("email").clean(identity.email, user) or user.email
    if User.objects.filter(not_newer, pk=user.pk).update(sso_stated_at=identity.stated_at, email=user.email):
        set_roles(user, identity.roles)
    user.refresh_from_db()


def _free_name(identity: Identity) -> str:
    name = re.sub(r"[^\w.@+-]", "_", unicodedata.normalize("NFKC", identity.name))[:LONGEST_NAME]
    if name.lower() != FIRST_ADMIN and not User.objects.filter(username__iexact=name).exists():
        return name
    return f"{name}-{hashlib.sha256(f'{identity.issuer} {identity.subject}'.encode()).hexdigest()[:8]}"
