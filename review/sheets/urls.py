from django.urls import path

from review.sheets import pages

SHEET = "jobs/<int:job_id>/sheets/<int:place>/<int:page>"

urlpatterns = [
    path("jobs/<int:job_id>/sheets", pages.sheet_list, name="job-sheets"),
    path(SHEET, pages.sheet_page, name="job-sheet"),
    path(f"{SHEET}/<int:level>/<int:x>_<int:y>.png", pages.tile, name="job-tile"),
]
