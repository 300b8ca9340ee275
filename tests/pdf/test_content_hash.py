from itertools import count

import pymupdf
import pytest

from pipeline.pdf.content_hash import content_hashes

BOX = pymupdf.Rect(20, 20, 120, 120)


def picture(side, grey):
    pixmap = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, side, side), False)
    pixmap.clear_with(grey)
    return pixmap


def drawn(words="W12X26", font="helv", small=0, large=0, detail="5/A501", note="RFI 4", shown=True):
    """Two pages. The first draws through a font, two images, a form, a layer and an annotation."""
    document, inner = pymupdf.open(), pymupdf.open()
    inner.new_page().insert_text((50, 50), detail)
    page = document.new_page()
    page.insert_text((200, 200), words, fontname=font)
    page.insert_text((200, 300), "DEMO", oc=document.add_ocg("Demolition", on=shown))
    page.insert_image(BOX, pixmap=picture(8, small))
    page.insert_image(BOX, stream=picture(300, large).tobytes("jpeg"))
    page.show_pdf_page(BOX, inner)
    page.add_text_annot((300, 300), note)
    document.new_page().insert_text((50, 50), "ANOTHER SHEET")
    return document


@pytest.fixture
def hashed(tmp_path):
    names = count()

    def of(document, page=1, **saving):
        path = tmp_path / f"{next(names)}.pdf"
        document.save(path, **saving)
        [found] = content_hashes(path, [page])
        assert found
        return found

    return of


@pytest.mark.parametrize(
    "saving",
    [
        {"garbage": 4},
        {"deflate": True, "deflate_images": True, "deflate_fonts": True, "use_objstms": 1},
        {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner"},
    ],
    ids=["renumbered", "compressed", "encrypted"],
)
def test_saving_again_changes_nothing(hashed, saving):
    assert hashed(drawn(), **saving) == hashed(drawn())


def test_a_page_keeps_its_hash_in_another_place_and_with_links(hashed):
    moved = drawn()
    moved.move_page(1, 0)
    moved[1].insert_link({"kind": pymupdf.LINK_GOTO, "from": BOX, "page": 0})
    assert hashed(moved, page=2) == hashed(drawn()) != hashed(moved, page=1)


def test_whatever_is_drawn_otherwise_has_another_hash(hashed):
    changes = {
        "words": "W12X28",
        "font": "cour",
        "small": 9,
        "large": 99,
        "detail": "6/A501",
        "note": "RFI 5",
    }
    documents = [drawn(), drawn(shown=False), *(drawn(**{name: to}) for name, to in changes.items())]
    turned, cropped, inherited = drawn(), drawn(), drawn()
    turned[0].set_rotation(90)
    cropped[0].set_cropbox(BOX)
    inherited.xref_set_key(
        int(inherited.xref_get_key(-1, "Root/Pages")[1].split()[0]), "CropBox", "[0 0 9 9]"
    )
    documents += [turned, cropped, inherited]
    assert len(set(map(hashed, documents))) == len(documents)


@pytest.mark.parametrize("usage", ["null", "<</Print<</PrintState/ON>>>>"])
@pytest.mark.parametrize("off", ["/OFF[{} 0 R]", "/BaseState/OFF"])
def test_a_layer_that_is_switched_off_is_a_change_though_it_names_no_creator(hashed, usage, off):
    def plotted(state):
        document = drawn()
        [layer] = document.get_ocgs()
        document.xref_set_key(layer, "Usage", usage)
        document.xref_set_key(document.pdf_catalog(), "OCProperties/D", f"<<{state.format(layer)}>>")
        return document

    assert hashed(plotted("")) != hashed(plotted(off))
    assert hashed(plotted(""), page=2) == hashed(plotted(off), page=2)


def test_words_that_the_structure_tree_puts_in_place_of_the_printed_ones_count(hashed):
    def tagged(element):
        document = drawn()
        stream = document[0].get_contents()[0]
        document.update_stream(stream, b"/Span<</MCID 0>>BDC %s EMC" % document.xref_stream(stream))
        document.xref_set_key(document[0].xref, "StructParents", "7")
        tree = f"<</ParentTree<</Nums[7[<</S/Span/K 0{element}>>]]>>>>"
        document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", tree)
        return document

    one, other = tagged("/ActualText(W8X10)"), tagged("/ActualText(W8X13)")
    assert "W8X13" in pymupdf.open(stream=other.tobytes())[0].get_text()
    assert len({hashed(one), hashed(other), hashed(tagged(""))}) == 3
    assert hashed(tagged("")) == hashed(tagged("/Lang(en)"))


def test_palettes_that_are_no_text_are_told_apart(hashed):
    def coloured(palette):
        document = drawn()
        document.xref_set_key(
            document[0].get_images()[0][0], "ColorSpace", f"[/Indexed/DeviceGray 2<{palette}>]"
        )
        return document

    assert hashed(coloured("00ff80")) != hashed(coloured("00ff81"))


def test_resources_that_hold_themselves_hash_alike_whichever_page_comes_first(tmp_path):
    document = drawn()
    resources = document.xref_get_key(document[0].xref, "Resources")[1]
    form = document[0].get_xobjects()[0][0]
    document.xref_set_key(form, "Resources", resources)
    document.xref_set_key(document[1].xref, "Resources", f"<</XObject<</F {form} 0 R>>>>")
    document.save(tmp_path / "a.pdf")
    document.save(tmp_path / "b.pdf")
    forwards = content_hashes(tmp_path / "a.pdf", [1, 2])
    assert all(forwards)
    assert forwards == content_hashes(tmp_path / "b.pdf", [2, 1])[::-1]


def test_a_page_that_cannot_be_found_has_no_hash(tmp_path):
    drawn().save(tmp_path / "a.pdf")
    assert content_hashes(tmp_path / "a.pdf", [3]) == [None]


@pytest.mark.parametrize(
    "widths",
    [
        "[1 [500 -20 0] 2 9 600 [] 7 8 9]",
        "[1 2 3 4 5 6 7 8.0]",
        "[1 2 3 4 5 6 7 8.5]",
        "[1 2 3 4 5 6 7 1 0 R]",
    ],
)
def test_a_table_of_numbers_has_the_hash_that_its_members_give_one_by_one(widths, tmp_path, monkeypatch):
    document = pymupdf.open()
    document.xref_set_key(document.new_page().xref, "Resources", f"<</Widths {widths}>>")
    for name in ("table.pdf", "members.pdf"):
        document.save(tmp_path / name)
    as_table = content_hashes(tmp_path / "table.pdf", [1])
    monkeypatch.setattr("pipeline.pdf.content_hash.LONG_ARRAY", 1000)
    assert content_hashes(tmp_path / "members.pdf", [1]) == as_table != [None]
