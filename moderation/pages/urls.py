from django.urls import path

from moderation.flags.page import flags_page
from moderation.pages import holding, item, precedents, queue, undo
from moderation.stats.page import stats_page

urlpatterns = [
    path("moderation", queue.queue_page, name="moderation-queue"),
    path("moderation/next", queue.take_next, name="moderation-next"),
    path("moderation/items/<int:item_id>", item.from_queue, name="moderation-item"),
    path("moderation/items/<int:item_id>/hold", holding.hold, name="moderation-hold"),
    path("moderation/items/<int:item_id>/leave", holding.leave, name="moderation-leave"),
    path("moderation/items/<int:item_id>/reassign", holding.reassign, name="moderation-reassign"),
    path("jobs/<int:job_id>/review/<int:item_id>", item.from_job, name="job-item"),
    path("jobs/<int:job_id>/review/<int:item_id>/evidence", item.evidence, name="job-evidence"),
    path("moderation/items/<int:item_id>/undo", undo.take_back, name="moderation-undo"),
    path("moderation/items/<int:item_id>/accept", precedents.accept_one, name="moderation-accept"),
    path("moderation/items/<int:item_id>/reopen", precedents.reopen, name="moderation-reopen"),
    path("jobs/<int:job_id>/review/accept", precedents.accept_all, name="job-accept"),
    path("moderation/stats", stats_page, name="moderation-stats"),
    path("jobs/<int:job_id>/flags", flags_page, name="job-flags"),
]
