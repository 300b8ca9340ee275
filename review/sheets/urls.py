from django.urls import path

from review.sheets import listing, search, sheet, tile_route

SHEET = "jobs/<int:job_id>/sheets/<int:place>/<int:page>"

urlpatterns = [
    path("jobs/<int:job_id>/sheets", listing.sheet_list, name="job-sheets"),
    path("jobs/<int:job_id>/sheets/search", search.search_page, name="job-search"),
    path(SHEET, sheet.sheet_page, name="job-sheet"),
    path(f"{SHEET}/<int:level>/<int:x>_<int:y>.png", tile_route.tile, name="job-tile"),
]
