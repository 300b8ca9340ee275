"""What `marked-up.pdf` keeps and adds, as a second PDF library writes and reads it."""

import pymupdf
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    PdfObject,
    RectangleObject,
    TextStringObject,
)

from pipeline.model.geometry import Box
from pipeline.model.page import PageRef
from pipeline.model.sheet_link import Link
from pipeline.pdf.joined_links import VIEW_MARGIN
from pipeline.pdf.mark_names import MarkName, PageOrigin, mark_name
from pipeline.pdf.origins import job_of, origin_of
from pipeline.report.marked_up import write_marked_up
from tests.poppler import drawn, poppler
from tests.report.made import PAGE_SHAPES, blue_patch, finding, quote, report, stored, where

JOB = "7-3fa9c1d2"


def pdf_value(value):
    """A string that starts with a slash is a name."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): pdf_value(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(pdf_value, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return NumberObject(value)


def put(owner, **values):
    owner.get_object().update(pdf_value(values))


def annotate(writer, kind, name, page=0, **values):
    sheet = writer.pages[page]
    usual = {"Subtype": f"/{kind}", "NM": name, "Rect": [10, 10, 50, 50], "P": sheet.indirect_reference}
    made = writer._add_object(pdf_value(usual | values))
    put(sheet, Annots=[*sheet.get("/Annots", []), made])
    return made


def blank(pages=2):
    writer = PdfWriter()
    for _ in range(pages):
        writer.add_blank_page(800, 600).rotate(90)
    return writer


def named(page):
    return {each["/NM"]: each.get_object() for each in page.get("/Annots", [])}


def leads_to(reader, link):
    page, *view = link["/Dest"] if "/Dest" in link else link["/A"]["/D"]
    return [each.indirect_reference for each in reader.pages].index(page), *view


@pytest.fixture
def join(store, pdf, tmp_path):
    """Marks up those writers' files, `a.pdf` and on. The last has a finding on its first page."""

    def write(*writers, links=None):
        files = []
        for name, writer in zip(("a.pdf", "b.pdf"), writers, strict=False):
            writer.write(tmp_path / name)
            files.append(stored(store, tmp_path / name, name=name, pages=len(writer.pages)))
        found = finding(severity="high", evidence=(quote(file=files[-1].file),))
        marked = report(found, files=tuple(files), sheet_index=())
        write_marked_up(marked, store, pdf, tmp_path / "out.pdf", job=JOB, links=links)
        return PdfReader(tmp_path / "out.pdf", strict=True)

    return write


def test_replies_states_groups_popups_and_scales_of_each_file_are_kept(join):
    writers = blank(), blank()
    for scale, writer in zip(("1/8 in = 1 ft", "1:50"), writers, strict=True):
        measure = writer._add_object(pdf_value({"Subtype": "/RL", "R": scale}))
        put(writer.pages[0], VP=[{"BBox": [0, 0, 800, 600], "Measure": measure}])
        put(writer.root_object, BSIStatus=[{"M": "Firm", "S": "Priced"}, {"M": "Firm", "S": scale}])
        cloud = annotate(writer, "Square", "cloud", BE={"S": "/C"}, Contents=scale, Private="an editor's")
        put(cloud, Popup=annotate(writer, "Popup", "popup", Parent=cloud))
        reply = annotate(writer, "Text", "reply", IRT=cloud, Contents="Why?")
        annotate(writer, "Text", "state", IRT=reply, State="Accepted", StateModel="Review", F=30)
        annotate(writer, "Line", "length", IRT=cloud, RT="/Group", L=[10, 10, 50, 50], Measure=measure)
    out = join(*writers)
    assert [status["/S"] for status in out.root_object["/BSIStatus"]] == ["Priced", "1/8 in = 1 ft", "1:50"]
    for page, writer, scale in zip(out.pages[::2], writers, ("1/8 in = 1 ft", "1:50"), strict=True):
        own = named(page)
        for name, original in named(writer.pages[0]).items():
            assert set(own[name]) - {"/AP"} == {*original, "/ConflictCheckerOriginal"}
            assert own[name]["/Rect"] == original["/Rect"]
            assert own[name].raw_get("/P") == page.indirect_reference
        for name, key, other in (
            ("cloud", "/Popup", "popup"),
            ("popup", "/Parent", "cloud"),
            ("reply", "/IRT", "cloud"),
            ("state", "/IRT", "reply"),
            ("length", "/IRT", "cloud"),
        ):
            assert own[name].raw_get(key) == own[other].indirect_reference
        assert (own["state"]["/State"], own["length"]["/RT"], page.rotation) == ("Accepted", "/Group", 90)
        assert page["/VP"][0]["/Measure"]["/R"] == own["length"]["/Measure"]["/R"] == scale


def test_links_lead_where_they_did_within_a_file_and_between_files(join):
    writers = blank(), blank()
    for writer in writers:
        second = writer.pages[1].indirect_reference
        writer.add_named_destination_array(TextStringObject("detail"), pdf_value([second, "/FitH", 200]))
        annotate(writer, "Link", "direct", Dest=[second, "/XYZ", 10, 20, 2])
        annotate(writer, "Link", "named", A={"S": "/GoTo", "D": "detail"})
        annotate(writer, "Link", "numbered", Dest=[1, "/Fit"])
        annotate(writer, "Link", "across", A={"S": "/GoToR", "F": "..\\set\\B.PDF", "D": [1, "/FitV", 5]})
        annotate(writer, "Link", "outside", A={"S": "/GoToR", "F": "other.pdf", "D": [0, "/Fit"]})
        annotate(writer, "Link", "web", A={"S": "/URI", "URI": "https://example.com/"})
        annotate(writer, "Link", "script", A={"S": "/JavaScript", "JS": "app.alert(1)"})
    out = join(*writers)
    for first in (0, 2):
        own = named(out.pages[first])
        assert [leads_to(out, own[name]) for name in ("direct", "named", "numbered", "across")] == [
            (first + 1, "/XYZ", 10, 20, 2),
            (first + 1, "/FitH", 200),
            (first + 1, "/Fit"),
            (3, "/FitV", 5),
        ]
        assert (own["outside"]["/A"]["/F"], own["web"]["/A"]["/URI"]) == ("other.pdf", "https://example.com/")
        assert not own["script"]["/A"]["/JS"]


def test_a_reference_to_an_object_that_the_file_lacks_costs_nothing_else(source, store, pdf, tmp_path):
    patch = blue_patch(source)
    with pymupdf.open(source) as document:
        note = document[0].add_text_annot((20, 20), "Kept")
        document.xref_set_key(note.xref, "Columns", "[99999 0 R <</Status 99998 0 R>>]")
        document.saveIncr()
    write_marked_up(report(files=(stored(store, source),)), store, pdf, tmp_path / "out.pdf")
    (page,) = PdfReader(tmp_path / "out.pdf", strict=True).pages
    assert page["/Annots"][0]["/Contents"] == "Kept"
    assert where(drawn(tmp_path / "out.pdf", annotations=False), "B") == pytest.approx(patch, abs=1)


def test_a_long_chain_of_linked_pages_is_copied(join):
    writer = blank(200)
    for page in range(199):
        annotate(writer, "Link", "next", page, Dest=[writer.pages[page + 1].indirect_reference, "/Fit"])
    out = join(writer)
    assert leads_to(out, named(out.pages[198])["next"]) == (199, "/Fit")


def test_layers_are_listed_by_file_and_ours_hides_our_marks(join, tmp_path):
    writers = blank(1), blank(1)
    for writer in writers:
        walls, demo = (writer._add_object(pdf_value({"Type": "/OCG", "Name": n})) for n in ("Walls", "Demo"))
        default = {"BaseState": "/OFF", "ON": [walls], "Order": [walls, [demo]], "Locked": [walls]}
        saved = {"Name": "Demolition", "OFF": [walls]}
        put(writer.root_object, OCProperties={"OCGs": [walls, demo], "D": default, "Configs": [saved]})
        annotate(writer, "Square", "theirs", OC=demo)
    out = join(*writers)
    layers = out.root_object["/OCProperties"]
    ours, *files = layers["/D"]["/Order"]
    assert [(name, on["/Name"], under[0]["/Name"]) for name, on, under in files] == [
        (name, "Walls", "Demo") for name in ("a.pdf", "b.pdf")
    ]
    assert layers["/D"]["/OFF"] == [named(page)["theirs"].raw_get("/OC") for page in out.pages]
    assert (
        layers["/D"]["/Locked"] == [file[1] for file in files] == [c["/OFF"][0] for c in layers["/Configs"]]
    )
    square, label = (each for name, each in named(out.pages[1]).items() if mark_name(name))
    assert (ours["/Name"], square.raw_get("/OC"), label.raw_get("/OC")) == ("Conflict Checker", ours, ours)
    assert (label["/RT"], label.raw_get("/IRT")) == ("/Group", square.indirect_reference)
    editor = PdfWriter(clone_from=out)
    choice = editor.root_object["/OCProperties"]["/D"]
    choice["/OFF"].append(choice["/Order"][0])
    editor.write(tmp_path / "off.pdf")
    assert where(drawn(tmp_path / "out.pdf", 2), "R")
    assert not where(drawn(tmp_path / "off.pdf", 2), "R")


def test_fields_keep_their_own_values_and_a_signature_becomes_a_stamp(join):
    writers = blank(1), blank(1)
    for value, writer in zip("AB", writers, strict=True):
        field = annotate(writer, "Widget", "field", FT="/Tx", T="checked by", V=value)
        signed = {"ByteRange": [0, 1, 2, 3], "Reference": [{"Data": writer.root_object.indirect_reference}]}
        seal = annotate(writer, "Widget", "seal", FT="/Sig", T="seal", V=signed)
        put(writer.root_object, AcroForm={"Fields": [field, seal], "DA": "0 g"})
    out = join(*writers)
    assert [field["/V"] for field in out.get_fields().values()] == ["A", "B"]
    assert [named(page)["seal"]["/Subtype"] for page in out.pages] == ["/Stamp"] * 2


@pytest.mark.parametrize("shape", PAGE_SHAPES[2::3], ids=str)
def test_a_callout_is_a_link_to_its_view_on_any_page(shape, source, join):
    patch = blue_patch(source, pages=2, **shape)
    there = PageRef("a.pdf", 2)
    links = [Link(patch, "5/A501 Ø)>>", there, patch), Link(Box(0, 0, 300, 300), "A501", there)]
    out = join(PdfWriter(clone_from=source), links={PageRef("a.pdf", 1): links})
    sheet, view = (each for each in named(out.pages[0]).values() if each["/Subtype"] == "/Link")
    in_the_file = Box(200, 430, 260, 450)
    assert list(view["/Rect"]) == pytest.approx(in_the_file, abs=3.5)
    page, kind, *edges = leads_to(out, view)
    assert (page, kind, view["/Contents"]) == (1, "/FitR", "5/A501 Ø)>>")
    assert edges == pytest.approx(in_the_file.grown(VIEW_MARGIN), abs=1.5)
    assert leads_to(out, sheet) == (1, "/Fit")


def test_a_callout_that_is_a_link_already_gets_no_second_unless_its_file_is_missing(join):
    writer = blank()
    to_second = [writer.pages[1].indirect_reference, "/Fit"]
    annotate(writer, "Link", "theirs", Rect=RectangleObject((10, 10, 50, 50)), Dest=to_second)
    annotate(writer, "Link", "dead", Rect=[190, 190, 230, 230], A={"S": "/GoToR", "F": "renamed.pdf"})
    links = [Link(Box(at, at, at + 20, at + 20), str(at), PageRef("a.pdf", 2)) for at in (20, 200)]
    own = named(join(writer, links={PageRef("a.pdf", 1): links}).pages[0])
    assert [each.get("/Contents") for each in own.values() if each["/Subtype"] == "/Link"] == [
        None,
        None,
        "200",
    ]


@pytest.mark.parametrize("program", ["pypdf", "pymupdf", "poppler"])
def test_an_extracted_page_still_names_its_job_its_source_and_its_findings(program, join, tmp_path):
    out, whole, part = join(blank(), blank()), tmp_path / "out.pdf", tmp_path / "part.pdf"
    if program == "pypdf":
        editor = PdfWriter()
        editor.add_page(out.pages[2])
        editor.write(part)
    elif program == "poppler":
        poppler("pdfseparate", "-f", 3, "-l", 3, whole, part)
    else:
        with pymupdf.open() as extracted, pymupdf.open(whole) as marked:
            assert job_of(marked) == JOB
            extracted.insert_pdf(marked, from_page=2, to_page=2)
            extracted.save(part, garbage=4)
    with pymupdf.open(part) as extracted, pymupdf.open(tmp_path / "a.pdf") as unmarked:
        assert origin_of(extracted, 0) == PageOrigin(JOB, "b.pdf", 1)
        assert (origin_of(unmarked, 0), job_of(unmarked)) == (None, None)
    assert MarkName(JOB, "AGENT-0001", "1", "v1:1") in map(mark_name, named(PdfReader(part).pages[0]))
