import pymupdf
import pytest

from pipeline.checks.measuring import measured
from pipeline.pdf.content import page_content
from pipeline.pdf.markup import PART_PAGES
from pipeline.report.marked_up import write_marked_up
from tests.poppler import drawn, words
from tests.report.made import PAGE_SHAPES, blue_patch, entry, finding, quote, report, seen, stored, where


@pytest.fixture
def marked(source, store, pdf, tmp_path):
    def write(*findings, pages=1, files=None, lettering=lambda ref: (), **fields):
        files = files or (stored(store, source, pages=pages),)
        made = report(*findings, files=files, **fields)
        write_marked_up(made, store, pdf, tmp_path / "out.pdf", lettering=lettering)
        return tmp_path / "out.pdf"

    return write


def as_read(source):
    return lambda ref: [text.box for text in page_content(pymupdf.open(source)[ref.page - 1]).texts]


@pytest.mark.parametrize("shape", PAGE_SHAPES, ids=str)
def test_the_mark_surrounds_the_quote_on_any_page(shape, source, marked):
    patch = blue_patch(source, **shape)
    picture = seen(marked(finding(severity="high", evidence=(quote(box=patch),))))
    assert where(picture, "B") == patch
    red = where(picture, "R")
    assert red.contains(patch)
    assert patch.grown(40, 15).contains(red)


@pytest.mark.parametrize("shape", PAGE_SHAPES, ids=str)
def test_poppler_draws_the_mark_on_the_quote_and_the_original_page_under_it(shape, source, marked):
    patch = blue_patch(source, **shape)
    out = marked(finding(severity="high", evidence=(quote(box=patch),)))
    red = where(drawn(out), "R")
    assert red.contains(patch)
    assert patch.grown(40, 15).contains(red)
    assert drawn(out, annotations=False).tobytes() == drawn(source).tobytes()


@pytest.mark.parametrize("shape", PAGE_SHAPES, ids=str)
def test_a_measured_line_is_marked_where_it_runs_on_any_page(shape, source, marked):
    patch = blue_patch(source, **shape)
    line = measured("wall", [(patch.x0, patch.y1 + 60), (patch.x1 + 90, patch.y1 + 60)], "8'-0\"")
    out = marked(finding(severity="high", evidence=(quote(box=patch).model_copy(update={"measured": line}),)))
    assert where(seen(out), "R")[2:] == pytest.approx(line.points[1], abs=3)
    with pymupdf.open(out) as document:
        assert "wall, drawn 8'-0\"" in [each.info["content"] for each in document[0].annots()]


@pytest.mark.parametrize("shape", PAGE_SHAPES[2::3], ids=str)
def test_a_superseded_page_is_stamped_upright_and_named_so(shape, source, marked):
    blue_patch(source, pages=2, **shape)
    out = marked(pages=2, sheet_index=(entry(superseded=True), entry("A1) (Ø", page=2)))
    picture = drawn(out)
    stamp = where(picture, "R")
    assert stamp.x1 - stamp.x0 > 5 * (stamp.y1 - stamp.y0)
    assert (stamp.cx, stamp.cy) == pytest.approx((picture.width / 2, picture.height / 2), abs=20)
    assert words(out) == "SUPERSEDED"
    assert where(drawn(out, 2), "R") is None
    with pymupdf.open(out) as document:
        assert [title for _, title, _ in document.get_toc()[1:]] == [
            "A101 FLOOR PLAN (superseded)",
            "A1) (Ø FLOOR PLAN",
        ]
        assert document[0].get_label() == "A101"


def test_marks_are_annotations_over_untouched_content(source, marked):
    blue_patch(source)
    title = "Ø (3) \\ <b>½”</b> )/JS("
    with pymupdf.open(marked(finding(7, title=title))) as out, pymupdf.open(source) as original:
        page = out[0]
        square, label = (annotation.info for annotation in page.annots())
        for annotation in page.annots():
            assert annotation.flags == pymupdf.PDF_ANNOT_IS_PRINT  # so neither locked nor read-only
            assert out.xref_get_key(annotation.xref, "CL")[0] == "null"
        assert page.read_contents() == original[0].read_contents()
    assert (square["title"], square["id"]) == (
        "Conflict Checker",
        f"ConflictChecker/local/AGENT-0007/1/{finding(7).fingerprint}",
    )
    assert square["subject"] == label["subject"] == f"AGENT-0007: {title}"
    assert "Description 7." in square["content"]
    assert "preliminary" in square["content"]
    assert (label["content"], label["id"]) == ("AGENT-0007", square["id"].replace("/1/", "/1.label/"))


def test_files_follow_sheet_order_and_bookmarks_lead_to_their_pages(source, store, marked):
    blue_patch(source, pages=2)
    files = tuple(stored(store, source, name=name, pages=2) for name in ("a.pdf", "z.pdf"))
    sheets = (entry("G1", "COVER", file="z.pdf"), entry("S1", "FRAMING", file="a.pdf", page=2))
    evidence = (quote(file="a.pdf", page=2, sheet="S1"), quote(file="z.pdf", sheet="G1"))
    with pymupdf.open(marked(finding(evidence=evidence), files=files, sheet_index=sheets)) as out:
        assert [bool(page.first_annot) for page in out] == [True, False, False, True]
        assert out.get_toc() == [
            [1, "Findings (preliminary)", 4],
            [2, "AGENT-0001 Title 1", 4],
            [3, "S1: 5/A501", 4],
            [3, "G1: 5/A501", 1],
            [1, "Sheets", 1],
            [2, "G1 COVER", 1],
            [2, "S1 FRAMING", 4],
        ]


def test_a_files_own_bookmarks_follow_ours_and_lead_to_its_pages(source, store, marked):
    with pymupdf.open() as document:
        for _ in range(3):
            document.new_page()
        document.set_toc([[1, "Volume (1)", -1], [2, "Plans", 2], [2, "Détails", 3], [1, "Nowhere", -1]])
        document.save(source)
    files = tuple(stored(store, source, name=name, pages=3) for name in ("a.pdf", "z.pdf"))
    with pymupdf.open(marked(files=files, sheet_index=())) as out:
        assert out.get_toc()[0] == [1, "Original bookmarks", 1]
        assert out.get_toc()[5:] == [
            [2, "z.pdf", 4],
            [3, "Volume (1)", 5],
            [4, "Plans", 5],
            [4, "Détails", 6],
        ]


@pytest.mark.parametrize(
    ("key", "value", "kept"),
    [
        ("Title", "<EFBBBF41FF>", [[3, "A?", 1]]),
        ("A", "<</S/GoToR/F(other.pdf)/D[0/Fit]>>", []),
        ("A", "<</S/URI/URI(https://example.com/)>>", []),
    ],
    ids=["a broken title", "to another file", "to the web"],
)
def test_an_odd_bookmark_costs_no_link_and_leads_to_no_other_page(source, marked, key, value, kept):
    with pymupdf.open() as document:
        for _ in range(2):
            document.new_page()
        document[0].insert_link({"kind": pymupdf.LINK_GOTO, "from": pymupdf.Rect(9, 9, 99, 99), "page": 1})
        document.set_toc([[1, "Odd", 1], [1, "Plans", 2]])
        document.xref_set_key(document.get_outline_xrefs()[0], key, value)
        document.save(source)
    with pymupdf.open(marked(pages=2, sheet_index=())) as out:
        assert [link["page"] for link in out[0].get_links()] == [1]
        assert out.get_toc()[2:] == [*kept, [3, "Plans", 2]]


def test_a_page_that_cannot_be_copied_gets_a_stand_in(source, marked):
    blue_patch(source, pages=2)
    with pymupdf.open(marked(finding(evidence=(quote(), quote(page=3))), pages=3)) as out:
        assert [bool(page.first_annot) for page in out] == [True, False, False]
        assert "Page 3 of set.pdf could not be copied" in out[2].get_text()


def test_hidden_layers_stay_hidden(source, marked):
    with pymupdf.open() as document:
        page = document.new_page()
        for y, name in enumerate(("hidden", "shown"), 1):
            page.insert_text((72, 72 * y), name, oc=document.add_ocg(name, on=name == "shown"))
        document.save(source)
    with pymupdf.open(marked()) as out:
        assert out[0].get_text().split() == ["shown"]


def test_a_set_that_is_saved_in_parts_keeps_its_pages_layers_links_and_marks(store, marked, tmp_path):
    files = []
    for name in "abc":
        with pymupdf.open() as document:
            hidden = document.add_ocg("hidden", on=False)
            for number in range(1, PART_PAGES + 1):
                document.new_page().insert_text((72, 72), f"{name}{number}")
            document[0].insert_text((72, 144), "hidden", oc=hidden)
            link = {"kind": pymupdf.LINK_GOTO, "from": pymupdf.Rect(0, 0, 9, 9), "page": PART_PAGES - 1}
            document[0].insert_link(link)
            document.save(tmp_path / f"{name}.pdf")
        file = stored(store, tmp_path / f"{name}.pdf", pages=PART_PAGES)
        files.append(file.model_copy(update={"file": f"{name}.pdf"}))
    out = marked(finding(evidence=(quote(file="b.pdf", page=2),)), files=tuple(files), sheet_index=())
    assert where(drawn(out, 3 * PART_PAGES), "R") is None
    with pymupdf.open(out) as joined:
        assert not joined.is_repaired
        printed = [page.get_text().split()[0] for page in joined]
        assert printed == [f"{name}{n + 1}" for name in "abc" for n in range(PART_PAGES)]
        assert not any("hidden" in page.get_text() for page in joined)
        assert [link["page"] + 1 for page in joined for link in page.get_links()] == [
            part * PART_PAGES for part in (1, 2, 3)
        ]
        assert [page.number for page in joined if page.first_annot] == [PART_PAGES + 1]


def test_a_file_with_only_an_owner_password_is_copied_with_its_own_annotations(source, marked):
    with pymupdf.open() as document:
        document.new_page().add_freetext_annot((72, 72, 300, 100), "GENERAL NOTES")
        document.save(source, encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="owner")
    with pymupdf.open(marked()) as out:
        assert "GENERAL NOTES" in out[0].get_text()


def test_a_label_hides_no_stroked_lettering(source, marked):
    above = pymupdf.Rect(90, 80, 200, 94)
    with pymupdf.open() as document:
        page = document.new_page()
        page.add_rect_annot(above).set_info(title="AutoCAD SHX Text", content="NOT IN CONTRACT")
        document.save(source)
    with pymupdf.open(marked(finding(), lettering=as_read(source))) as out:
        (label,) = (annotation.rect for annotation in out[0].annots([pymupdf.PDF_ANNOT_FREE_TEXT]))
    assert not label.intersects(above)


def test_a_label_hides_no_words(source, marked):
    with pymupdf.open() as document:
        document.new_page().insert_text((100, 82), ["A100 SITE", "A101 PLAN", "A102 ROOF"], lineheight=1.2)
        document.save(source)
        boxes = [pymupdf.Rect(word[:4]) for word in document[0].get_text("words")]
    with pymupdf.open(
        marked(finding(evidence=(quote(box=tuple(boxes[2])),)), lettering=as_read(source))
    ) as out:
        (label,) = (annotation.rect for annotation in out[0].annots([pymupdf.PDF_ANNOT_FREE_TEXT]))
    assert not any(label.intersects(word) for word in boxes)
