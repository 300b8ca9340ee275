from django.conf import settings
from django.db import models

from pipeline.model.stated_facts import StatedFacts


class Project(models.Model):
    name = models.CharField(max_length=200)
    #: As its RFIs print it.
    number = models.CharField(max_length=50, blank=True, default="")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    members = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        related_name="projects",
        blank=True,
        help_text="Submitters who may read this project's jobs and add to them.",
    )
    stated_json = models.JSONField(default=dict, editable=False)
    #: The ids of the checks that are switched off.
    skipped_checks = models.JSONField(default=list, blank=True)
    forbid_models = models.BooleanField(
        default=False,
        help_text="Nothing from its drawings is sent to a model. Holds at once, for jobs under way too.",
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]
        # Not unique by name alone: a refusal would tell one submitter of another's project.
        constraints = [
            models.UniqueConstraint(fields=["created_by", "name"], name="project_name_once_a_user")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def stated(self) -> StatedFacts:
        return StatedFacts.model_validate(self.stated_json)


class ProjectDeletion(models.Model):
    """Who deleted a project, whose own trail went with it. Each machine clears its caches by these."""

    #: The project's id. Its name is not kept.
    number = models.BigIntegerField()
    deleted_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    deleted_at = models.DateTimeField(auto_now_add=True, db_index=True)
    #: The hashes under which LLM_CACHE may hold the answers that its jobs were given.
    answer_keys = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        return f"Deletion of project {self.number}"
