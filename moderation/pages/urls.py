from django.urls import path

from moderation.pages import add_finding, claims, flags, item, job_review, precedents, queue, stats, undo

urlpatterns = [
    path("moderation", queue.queue_page, name="moderation-queue"),
    path("moderation/next", queue.take_next, name="moderation-next"),
    path("moderation/items/<int:item_id>", item.from_queue, name="moderation-item"),
    path("moderation/items/<int:item_id>/hold", claims.hold, name="moderation-hold"),
    path("moderation/items/<int:item_id>/leave", claims.leave, name="moderation-leave"),
    path("moderation/items/<int:item_id>/reassign", claims.reassign, name="moderation-reassign"),
    path("jobs/<int:job_id>/review", job_review.review_page, name="job-review"),
    path("jobs/<int:job_id>/review/next", job_review.start, name="job-next"),
    path("jobs/<int:job_id>/finalize", job_review.finalize, name="job-finalize"),
    path("jobs/<int:job_id>/findings/new", add_finding.finding_page, name="job-add-finding"),
    path("jobs/<int:job_id>/review/<int:item_id>", item.from_job, name="job-item"),
    path("jobs/<int:job_id>/review/<int:item_id>/evidence", item.evidence, name="job-evidence"),
    path("moderation/items/<int:item_id>/undo", undo.take_back, name="moderation-undo"),
    path("moderation/items/<int:item_id>/accept", precedents.accept_one, name="moderation-accept"),
    path("moderation/items/<int:item_id>/reopen", precedents.reopen, name="moderation-reopen"),
    path("jobs/<int:job_id>/review/accept", precedents.accept_all, name="job-accept"),
    path("moderation/stats", stats.stats_page, name="moderation-stats"),
    path("jobs/<int:job_id>/flags", flags.flags_page, name="job-flags"),
    path("flags/<int:flag_id>/messages", flags.write_message, name="flag-messages"),
]
