import pytest
from pypdf import PdfReader

from tests.review.downloading import output_file


@pytest.mark.slow
def test_a_jobs_marked_up_set_links_the_sound_callout_and_not_the_dead_one(job):
    details, plan = PdfReader(output_file(job, "marked-up.pdf")).pages
    (link,) = (each for each in plan["/Annots"] if each["/Subtype"] == "/Link")
    assert link["/Contents"] == "5/A501 HEAD DETAIL"
    assert link["/Dest"][:2] == [details.indirect_reference, "/FitR"]
