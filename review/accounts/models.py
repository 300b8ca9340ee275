from django.contrib.auth.models import AbstractUser
from django.db import models


class Role(models.TextChoices):
    """Each is a Django group of that name."""

    SUBMITTER = "submitter"
    MODERATOR = "moderator"
    SENIOR_MODERATOR = "senior_moderator"
    ENGINEER = "engineer"
    ADMIN = "admin"


class User(AbstractUser):
    pass


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    #: SHA-256. A token is 256 random bits, so it needs no salt or slow hash.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    #: The token's first characters, by which its owner can tell it from their others.
    prefix = models.CharField(max_length=8, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"{self.prefix}… of {self.user}"
