from django.urls import path

from moderation.api import views
from moderation.api.stats import LabelsRoute, StatsRoute

app_name = "moderation-api"
urlpatterns = [
    path("queue", views.QueueRoute.as_view(), name="queue"),
    path("queue/next", views.NextRoute.as_view(), name="next"),
    path("queue/<int:queue_id>", views.EntryRoute.as_view(), name="entry"),
    path("queue/<int:queue_id>/claim", views.ClaimRoute.as_view(), name="claim"),
    path("queue/<int:queue_id>/renew", views.RenewRoute.as_view(), name="renew"),
    path("queue/<int:queue_id>/release", views.ReleaseRoute.as_view(), name="release"),
    path("queue/<int:queue_id>/escalate", views.EscalateRoute.as_view(), name="escalate"),
    path("queue/<int:queue_id>/reopen", views.ReopenRoute.as_view(), name="reopen"),
    path("queue/<int:queue_id>/reassign", views.ReassignRoute.as_view(), name="reassign"),
    path("queue/<int:queue_id>/resolve", views.ResolveRoute.as_view(), name="resolve"),
    path("flag", views.FlagRoute.as_view(), name="flag"),
    path("flags", views.OwnFlagsRoute.as_view(), name="flags"),
    path("flags/<int:flag_id>/messages", views.FlagMessagesRoute.as_view(), name="flag-messages"),
    path("stats", StatsRoute.as_view(), name="stats"),
    path("labels", LabelsRoute.as_view(), name="labels"),
]
