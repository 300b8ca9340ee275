from django.urls import path, re_path
from drf_spectacular.views import SpectacularAPIView

from review.api import (
    amend,
    changes,
    directory,
    files,
    markups,
    projects,
    questions,
    rfi_arranging,
    rfi_post,
    rfis,
    sheets,
    views,
)
from review.api.errors import no_such_route

app_name = "api"
urlpatterns = [
    path("schema", SpectacularAPIView.as_view(), name="schema"),
    path("jobs", views.Jobs.as_view(), name="jobs"),
    path("jobs/<int:id>", views.JobDetail.as_view(), name="job"),
    path("jobs/<int:id>/cancel", views.Cancel.as_view(), name="cancel"),
    path("jobs/<int:id>/review", views.Review.as_view(), name="review"),
    path("jobs/<int:id>/review-decisions", views.ReviewDecisions.as_view(), name="review-decisions"),
    path("jobs/<int:id>/finalize-review", views.FinalizeReview.as_view(), name="finalize-review"),
    path("jobs/<int:id>/report", views.JobReport.as_view(), name="report"),
    path("jobs/<int:id>/markups", markups.Markups.as_view(), name="markups"),
    path("jobs/<int:id>/files", files.JobFiles.as_view(), name="files"),
    path("jobs/<int:id>/files/<str:name>", files.JobFile.as_view(), name="file"),
    path("jobs/<int:id>/findings", amend.Findings.as_view(), name="findings"),
    path("jobs/<int:id>/sheets", sheets.JobSheets.as_view(), name="sheets"),
    path("jobs/<int:id>/sheets/<int:place>/<int:page>/correction", amend.Fix.as_view(), name="sheet-fix"),
    path("jobs/<int:id>/questions", questions.Questions.as_view(), name="questions"),
    path("jobs/<int:id>/questions/<int:question_id>", questions.QuestionDetail.as_view(), name="question"),
    path(
        "jobs/<int:id>/questions/<int:question_id>/finding",
        questions.AnswerAsFinding.as_view(),
        name="question-finding",
    ),
    path("projects/<int:project_id>", projects.ProjectDetail.as_view(), name="project"),
    path("jobs/<int:id>/rfis", rfis.JobRfis.as_view(), name="job-rfis"),
    path("projects/<int:project_id>/rfis", rfis.ProjectRfis.as_view(), name="rfi-log"),
    path("projects/<int:project_id>/rfis/<str:rfi_file>", rfis.ProjectRfiFile.as_view(), name="rfi-log-file"),
    path("projects/<int:project_id>/directory", directory.ProjectDirectory.as_view(), name="directory"),
    path("projects/<int:project_id>/logo", directory.ProjectLogo.as_view(), name="logo"),
    path("projects/<int:project_id>/rfi-series", rfis.Series.as_view(), name="rfi-series"),
    path("rfis/<int:rfi_pk>", rfis.RfiDetail.as_view(), name="rfi"),
    path("rfis/<int:rfi_pk>/status", rfis.RfiStatus.as_view(), name="rfi-status"),
    path("rfis/<int:rfi_pk>/send", rfi_post.RfiSend.as_view(), name="rfi-email"),
    path(
        "rfis/<int:rfi_pk>/sent/<int:transmittal_id>/<str:sent_file_kind>",
        rfi_post.RfiSentFile.as_view(),
        name="rfi-sent-file",
    ),
    path("rfis/<int:rfi_pk>/answer", rfi_post.RfiAnswer.as_view(), name="rfi-answer"),
    path("rfis/<int:rfi_pk>/answer/<int:file_id>", rfi_post.RfiAnswerFile.as_view(), name="rfi-answer-file"),
    path("projects/<int:project_id>/rfi-groups", rfi_arranging.RfiGroups.as_view(), name="rfi-groups"),
    path(
        "projects/<int:project_id>/renumber-rfis", rfi_arranging.RenumberRfis.as_view(), name="rfis-renumber"
    ),
    path("rfis/<int:rfi_pk>/split", rfi_arranging.RfiSplit.as_view(), name="rfi-split"),
    path("rfis/<int:rfi_pk>/number", rfi_arranging.RfiNumber.as_view(), name="rfi-number"),
    path("rfis/<int:rfi_pk>/history", rfis.RfiHistory.as_view(), name="rfi-history"),
    path("rfis/<int:rfi_pk>/pdf", rfis.RfiPdf.as_view(), name="rfi-pdf"),
    path("jobs/<int:id>/changes", changes.JobChanges.as_view(), name="changes"),
    path(
        "jobs/<int:id>/changes/<int:place>/<int:page>",
        changes.JobSheetChanges.as_view(),
        name="sheet-changes",
    ),
    # Matches everything, so it stays last.
    re_path("", no_such_route),
]
