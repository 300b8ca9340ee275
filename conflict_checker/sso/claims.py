"""From verified claims to a user with roles."""

from datetime import UTC, datetime

from conflict_checker.sso.config import SsoSettings
from conflict_checker.sso.errors import NotAdmitted
from conflict_checker.sso.provider import Claims
from review.accounts.identities import Identity, user_for_identity
from review.accounts.models import User


def admitted_user(claims: Claims, sso: SsoSettings) -> User:
    held = names_at(claims, sso.roles_claim)
    roles = frozenset(ours for theirs, ours in sso.role_map if theirs in held)
    identity = Identity(
        issuer=claims["iss"],
        subject=claims["sub"],
        stated_at=datetime.fromtimestamp(int(claims["iat"]), UTC),
        roles=roles,
        name=str(claims.get("preferred_username") or claims.get("email") or claims["sub"]),
        email=str(claims.get("email") or "") if claims.get("email_verified", True) else "",
    )
    user = user_for_identity(identity)
    if user is None or not roles or not user.groups.exists():
        raise NotAdmitted(
            "Your provider gives you no role in Conflict Checker. "
            f"Ask its admin for one. Roles are read from the claim {sso.roles_claim}."
        )
    if not user.is_active:
        raise NotAdmitted("Your account here is deactivated. An admin can undo that.")
    return user


def names_at(claim: object, path: str) -> set[str]:
    """The strings at a dotted path. A key may hold dots itself, as client ids and namespaced claims do."""
    if not path:
        return {name for name in (claim if isinstance(claim, list) else [claim]) if isinstance(name, str)}
    if not isinstance(claim, dict):
        return set()
    keys = [key for key in claim if f"{path}.".startswith(f"{key}.")]
    return {name for key in keys for name in names_at(claim[key], path[len(key) + 1 :])}
