from django.urls import path

from moderation.flags.page import flags_page
from moderation.stats.page import stats_page

urlpatterns = [
    path("moderation/stats", stats_page, name="moderation-stats"),
    path("jobs/<int:job_id>/flags", flags_page, name="job-flags"),
]
