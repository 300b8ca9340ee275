"""Apart from the models, so that settings can be checked against the roles before Django has loaded."""

from django.db.models import TextChoices


class Role(TextChoices):
    """Each is a Django group of that name."""

    SUBMITTER = "submitter"
    MODERATOR = "moderator"
    SENIOR_MODERATOR = "senior_moderator"
    ENGINEER = "engineer"
    ADMIN = "admin"
