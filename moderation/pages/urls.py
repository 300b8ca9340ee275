from django.urls import path

from moderation.flags.page import flags_page

urlpatterns = [
    path("jobs/<int:job_id>/flags", flags_page, name="job-flags"),
]
