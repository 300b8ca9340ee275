from django.urls import path

from moderation.stats.api import LabelsRoute, StatsRoute

app_name = "moderation-api"
urlpatterns = [
    path("stats", StatsRoute.as_view(), name="stats"),
    path("labels", LabelsRoute.as_view(), name="labels"),
]
