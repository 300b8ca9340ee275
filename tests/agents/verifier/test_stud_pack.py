"""Three sheets say (5) 2x6, and a model reads (2) on one. From PDFs to the report."""

from io import BytesIO

import pymupdf
import pytest
from PIL import Image

import pipeline
from pipeline.agents import critic
from pipeline.agents.critic.choice import Case
from pipeline.sample import kit
from tests.drawn import save
from tests.scripted import COST

PRINTED, MISREAD = "(5) 2x6 STUD PACK", "(2) 2x6 STUD PACK"
SHEETS = {"S101": "FOUNDATION PLAN", "S501": "JAMB DETAIL", "A301": "WALL SECTION"}


def drawn(number, title):
    paper = kit.sheet(number, title, size=(1224, 792), fields={})
    paper.text((350, 300), PRINTED)
    if number == "S501":
        paper.text((350, 340), "2x4 BLOCKING")
        kit.view_title(paper, (250, 500), "3", title)
    else:
        kit.bubble(paper, (300, 320), "3", "S501")
    return paper


@pytest.fixture(scope="module")
def with_text(tmp_path_factory):
    return save(tmp_path_factory.mktemp("text") / "set.pdf", *(drawn(*sheet) for sheet in SHEETS.items()))


@pytest.fixture(scope="module")
def scan(with_text):
    with pymupdf.open(with_text) as document, pymupdf.open() as copy:
        for page in document:
            picture = page.get_pixmap(dpi=200, colorspace=pymupdf.csGRAY)
            copy.new_page(width=page.rect.width, height=page.rect.height).insert_image(
                page.rect, pixmap=picture
            )
        copy.save(with_text.with_name("scan.pdf"), deflate=True)
    return with_text.with_name("scan.pdf")


def misreading(data):
    lines = {area["sheet"]: line[0] for area in data["areas"] for line in area["lines"] if "PACK" in line[3]}
    if len(lines) < len(SHEETS):
        return {"findings": []}
    quotes = [
        {"text": MISREAD if sheet == "A301" else PRINTED, "lines": [key]}
        for sheet, key in sorted(lines.items())
    ]
    claim = {"title": "The stud pack differs", "category": "dimension_disagreement", "quotes": quotes}
    return {"findings": [{**claim, "subject": "stud pack", "severity": "critical", "confidence": 99}]}


def transcribing(first):
    """The first picture is of A301."""
    return {"transcripts": [{"picture": n, "lines": [w]} for n, w in enumerate((first, PRINTED, PRINTED), 1)]}


def the_packs(drawings, *_, **__):
    """They agree, so the critic would not be asked."""
    packs = {a.ref: a for a in drawings.links.assertions if "PACK" in a.quote.text}
    return [Case("detail:3/S501", "detail", tuple(packs.values()), (), ())]


@pytest.fixture(autouse=True)
def model(scripted, monkeypatch):
    scripted.configure(monkeypatch)
    monkeypatch.setattr(critic, "open_cases", the_packs)
    scripted.on("critic", misreading)
    scripted.on("verify", transcribing(PRINTED))


def assert_refuted(report):
    assert not [finding for finding in report.validated_issues if finding.model]
    (finding,) = report.suppressed_issues
    assert (finding.suppressed.by, finding.verification.status) == ("verifier", "refuted")
    verdicts = zip(finding.evidence, finding.verification.verdicts, strict=True)
    assert {quote.sheet: (said.verdict, said.actual_text) for quote, said in verdicts} == {
        "S101": ("confirmed", None),
        "S501": ("confirmed", None),
        "A301": ("corrected", PRINTED),
    }
    assert PRINTED in finding.suppressed.comment


@pytest.mark.parametrize("mode", ["agent", "classic"])
def test_the_text_layer_refutes_it_for_nothing(with_text, scripted, mode):
    report = pipeline.check(with_text, mode=mode)
    assert_refuted(report)
    assert report.summary.cost_by_stage["agent.verify"] == 0
    assert not scripted.asked("verify")


@pytest.mark.slow
def test_on_a_scan_a_vision_check_refutes_it_without_being_told_the_claim(scan, scripted):
    report = pipeline.check(scan)
    assert_refuted(report)
    assert report.summary.cost_by_stage["agent.verify"] == COST
    (check,) = scripted.asked("verify")
    assert check.data == {"pictures": [1, 2, 3]}
    for png in check.pictures:
        crop = Image.open(BytesIO(png))
        assert crop.getextrema() == (0, 255)
        assert 40 < crop.height < 150 < crop.width


@pytest.mark.parametrize(
    ("mode", "answer"),
    [("classic", transcribing(PRINTED)), ("agent", transcribing(MISREAD))],
    ids=["classic mode", "the same misreading again"],
)
@pytest.mark.slow
def test_on_a_scan_it_is_otherwise_never_a_fact(scan, scripted, mode, answer):
    scripted.on("verify", answer)
    (finding,) = [finding for finding in pipeline.check(scan, mode=mode).validated_issues if finding.model]
    assert (finding.verification.status, finding.confidence) == ("unverified", "low")
