from django.db import models


class ListedReading(models.Model):
    """What a list says of one stored reading, so that pages can be listed without any being decoded."""

    #: The job that read the page. A later job that takes the reading over finds this row by `result`.
    job = models.ForeignKey("review.Job", models.CASCADE, related_name="+")
    #: The hash of the stored reading, as its step has it.
    result = models.CharField(max_length=64, db_index=True)
    #: A SheetEntry. It is text, since PostgreSQL's JSON takes no NUL.
    entry_json = models.TextField()

    def __str__(self) -> str:
        return f"Reading {self.result[:12]} of job {self.job_id}"
