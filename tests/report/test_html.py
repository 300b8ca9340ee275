import re
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from pipeline.model.report import CheckCoverage, ReviewSummary, UnreadPart
from pipeline.pdf.raster import Raster
from pipeline.report.html import MAX_CROPS, write_html
from pipeline.report.publish import Verdict, publish
from pipeline.report.shared_crops import packed
from tests.report.made import blue_patch, entry, finding, quote, report, stored

MARKUP = '"><script>alert(1)</script>{{ 7*7 }}'


@pytest.fixture
def written(source, store, pdf, tmp_path):
    blue_patch(source, pages=12)

    def write(*findings, state="preliminary", verdicts=None, name="set.pdf", **fields):
        found = report(*findings, files=(stored(store, source, name=name, pages=12),), **fields)
        write_html(publish(found, verdicts or {}, ReviewSummary(state=state)), store, pdf, tmp_path / "out")
        return (tmp_path / "out").read_text(encoding="utf-8")

    return write


def test_the_report_needs_no_other_file_and_every_link_leads_somewhere(written):
    page = written(finding(severity="high"), state="unreviewed")
    ids = {f"#{name}" for name in re.findall(r'id="(.*?)"', page)}
    outside = [to[:22] for to in re.findall(r'(?:src|href)="(.*?)"', page) if to not in ids]
    assert outside == ["data:image/png;base64,"]
    assert "<script" not in page


def test_a_finding_and_its_rfi_share_one_copy_of_their_picture(written):
    page = written(finding(severity="high"), state="unreviewed")
    [(name, width, height)] = re.findall(r'<image id="(.*?)" width="(\d+)" height="(\d+)"', page)
    assert page.count(f'viewBox="0 0 {width} {height}"') == page.count(f'href="#{name}"') == 2
    assert page.count("base64,") == 1


def test_findings_that_stand_near_each_other_share_a_picture_and_each_outlines_its_own_quote(written):
    boxes = (300, 300, 340, 310), (340, 320, 380, 330), (100, 100, 140, 110)
    page = written(
        *(finding(n, severity="high", evidence=(quote(box=box),)) for n, box in enumerate(boxes, 1))
    )
    first, second, far = re.findall(r'href="#(picture-\d+)"/></svg><rect class="quoted" x="(.*?)"', page)
    assert first[0] == second[0] != far[0]
    assert float(first[1]) < float(second[1])


@pytest.mark.parametrize(
    ("paper", "ink"),
    [
        ((255, 255, 255), (225, 225, 225)),
        ((230, 230, 230), (190, 190, 190)),
        ((255, 255, 255), (255, 255, 0)),
    ],
)
def test_pale_tinted_and_coloured_lines_survive_packing(paper, ink):
    drawing = Image.new("RGB", (40, 40), paper)
    drawing.paste(ink, (0, 20, 40, 21))
    picture = Image.open(BytesIO(packed(Raster(0, 0, 40, 40, 1, drawing.tobytes())))).convert("RGB")
    assert picture.getpixel((5, 5)) == pytest.approx(paper, abs=8)
    assert picture.getpixel((5, 20)) == pytest.approx(ink, abs=25)


def test_screened_lettering_on_a_small_tint_survives_packing():
    drawing = Image.new("RGB", (400, 240), "white")
    drawing.paste((230, 230, 230), (100, 100, 220, 140))
    ImageDraw.Draw(drawing).text((110, 110), "FIRE PUMP", (170, 170, 170), font_size=16)
    picture = Image.open(BytesIO(packed(Raster(0, 0, 400, 240, 1, drawing.tobytes())))).convert("L")
    ink, tint = picture.crop((100, 100, 220, 140)).getextrema()
    assert tint - ink > 40


def test_markup_in_drawings_file_names_and_comments_stays_text(written):
    evidence = (quote(MARKUP, file=MARKUP, sheet=MARKUP, role=MARKUP),)
    words = dict.fromkeys(("title", "description", "question", "location"), MARKUP)
    page = written(
        *(finding(n, evidence=evidence, sheets=(MARKUP,), **words) for n in (1, 2)),
        finding(3, category="analysis_gap", evidence=(), **words),
        name=MARKUP,
        state="reviewed",
        verdicts={"AGENT-0002": Verdict("rejected", "other", MARKUP)},
        sheet_index=(entry(MARKUP, MARKUP, file=MARKUP, unread=(UnreadPart(reason=MARKUP),)),),
    )
    assert "<script" not in page
    assert "&lt;script&gt;alert(1)&lt;/script&gt;{{ 7*7 }}" in page


@pytest.mark.parametrize("state", ["preliminary", "unreviewed", "reviewed"])
def test_the_header_says_how_far_the_review_went(written, state):
    header = written(state=state).partition("</header>")[0]
    assert f"<strong>{state.capitalize()}.</strong>" in header
    assert "Sample." not in header


def test_the_sample_set_is_labelled(written):
    assert "<strong>Sample.</strong>" in written(sample=True)


def test_gaps_come_before_the_worst_finding(written):
    page = written(finding(1, severity="critical"), finding(2, category="analysis_gap"))
    assert page.index("Title 2") < page.index("Title 1")


def test_a_report_without_findings_is_no_all_clear(written):
    page = written(coverage=(CheckCoverage(check="index.title", status="not_run", reason="No index."),))
    summary, _, coverage = page.partition('id="coverage"')
    assert "does not show that the set has no conflicts" in summary
    assert "index titles against title blocks" in summary
    assert "No index." in coverage


def test_many_places_are_all_listed_and_both_sides_are_pictured(written):
    callouts = [quote(f"callout {page}.", page=page) for page in range(1, 12)]
    page = written(
        finding(severity="high", evidence=(*callouts, quote(page=12, sheet="A501", role="title block")))
    )
    assert page.count("with the quote boxed") == MAX_CROPS
    assert '="Part of A501' in page
    assert all(callout.source_text in page for callout in callouts)


def test_a_page_that_cannot_be_drawn_costs_only_its_picture(written):
    page = written(finding(severity="high", evidence=(quote(), quote("lost words", page=13))))
    assert (page.count("base64,"), page.count("could not be drawn")) == (1, 1)
    assert "lost words" in page


def test_one_thing_examined_is_in_the_singular():
    def extent(examined, unit):
        return CheckCoverage(check="any", status="ran", examined=examined, unit=unit).extent

    assert extent(2, "notes") == "2 notes"
    assert extent(1, "references to sheets") == "1 reference to sheets"
    assert extent(1, "levels and ceiling heights") == "1 level or ceiling height"
