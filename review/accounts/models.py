from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.signals import m2m_changed
from django.dispatch import receiver
from django.utils import timezone

from review.accounts.roles import Role

__all__ = ["ApiToken", "Role", "User"]


class User(AbstractUser):
    #: Blank for a local account. Together the two are the only thing by which single sign-on finds a user.
    sso_issuer = models.TextField("single sign-on issuer", blank=True, editable=False)
    sso_subject = models.TextField("single sign-on subject", blank=True, editable=False)
    #: When the provider issued the newest token that set this user's roles.
    sso_stated_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sso_issuer", "sso_subject"],
                condition=~models.Q(sso_subject=""),
                name="one_user_a_subject",
            )
        ]

    @property
    def roles(self) -> list[str]:
        return sorted(group.name for group in self.groups.all())

    @cached_property
    def known_roles(self) -> list[str]:
        """As they were when first asked for, until they are changed through this object or it is reloaded."""
        return list(User.groups.through.objects.filter(user=self).values_list("group__name", flat=True))

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        vars(self).pop("known_roles", None)
        super().refresh_from_db(*args, **kwargs)

    @property
    def vouched_for(self) -> bool:
        """A provider does not say when it drops a user, so its last word holds only for a while."""
        if not self.sso_subject:
            return True
        return self.sso_stated_at is not None and timezone.now() - self.sso_stated_at < settings.SSO_TRUST

    def check_password(self, raw_password: str) -> bool:
        # One set in the admin would go on working after the provider has dropped them.
        return not self.sso_subject and super().check_password(raw_password)


@receiver(m2m_changed, sender=User.groups.through)
def _forget_roles(instance: models.Model, **_: Any) -> None:
    vars(instance).pop("known_roles", None)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60, blank=True)
    #: SHA-256. A token is 256 random bits, so it needs no salt or slow hash.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    #: The token's first characters, by which its owner can tell it from their others.
    prefix = models.CharField(max_length=8, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)
    #: Of the form that made it, which makes no second when a reload sends it again.
    form_id = models.UUIDField(null=True, unique=True, editable=False)
    #: Not a field: only the instance that made the token knows it.
    secret = ""

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"{self.prefix}… of {self.user}"
