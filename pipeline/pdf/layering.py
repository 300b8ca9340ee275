"""Lays parts of pages over each other, tinted, in layers. Runs inside a helper process.

No path is read. Each page's content becomes a form, and blend modes colour it.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from pipeline.model.geometry import Box
from pipeline.model.parts.plans import Matrix
from pipeline.pdf.documents import members
from pipeline.pdf.late_streams import HELD_BYTES, LateStreams
from pipeline.pdf.layers import LaidView, LayeredPage
from pipeline.pdf.marks import AUTHOR
from pipeline.pdf.typeset import literal

#: A legend is set at this size, and then scaled to the drawing's height.
LEGEND = Box(0, 0, 260, 720)
LEGEND_MARGIN = 16
BLENDS = "/ExtGState<</Saturation<</BM/Saturation>>/Screen<</BM/Screen>>/Multiply<</BM/Multiply>>>>"
GROUP = "<</S/Transparency/CS/DeviceRGB/I true>>"


def write_layered(
    pages: Sequence[LayeredPage], css: str, title: str, out: Path, held: int = HELD_BYTES
) -> None:
    late = LateStreams(held)
    with ExitStack() as files:
        layered = _LayeredFile(files, late)
        legends = files.enter_context(_legends(pages, css))
        for page, legend in zip(pages, legends.pages(), strict=True):
            layered.add_page(page, legend)
        layered.declare_layers()
        layered.document.set_toc([[1, page.name, number] for number, page in enumerate(pages, 1)])
        layered.document.set_metadata({"title": title, "creator": AUTHOR})
    late.save(layered.document, out)


def try_view(view: LaidView) -> None:
    """Fails, hangs or crashes if this view is one that makes `write_layered` do so."""
    with ExitStack() as files:
        _LayeredFile(files, None).tinted(view)


def _legends(pages: Sequence[LayeredPage], css: str) -> pymupdf.Document:
    """In a file of their own, so that only their fonts are cut down."""
    with pymupdf.open() as legends:
        for page in pages:
            paper = legends.new_page(width=LEGEND.width, height=LEGEND.height)
            paper.insert_htmlbox(pymupdf.Rect(*LEGEND.grown(-LEGEND_MARGIN)), literal(page.legend), css=css)
        legends.subset_fonts()
        return pymupdf.open(stream=legends.tobytes(garbage=4, deflate=True))


class _LayeredFile:
    def __init__(self, files: ExitStack, late: LateStreams | None) -> None:
        """`files` closes the sources."""
        self._files, self._late = files, late
        self.document = pymupdf.open()
        self._pdf = mupdf.pdf_specifics(self.document.this)
        self._sources: dict[Path, pymupdf.Document] = {}
        #: The sources whose streams are copied empty.
        self._emptied: set[Path] = set()
        #: By source, what has been copied from it, so that its pages share their fonts.
        self._copied: dict[int, mupdf.PdfGraftMap] = {}
        self._forms: dict[tuple[Path, int], int] = {}
        #: By name, each layer and those inside it.
        self._layers: dict[str, tuple[int, list[int]]] = {}
        #: Every layer, the sources' own too, and whether it is on.
        self._on: dict[int, bool] = {}

    def add_page(self, page: LayeredPage, legend: pymupdf.Page) -> None:
        zoom = page.height / LEGEND.height
        paper = self.document.new_page(width=page.width + zoom * LEGEND.width, height=page.height)
        forms, layers = [self._form(legend)], set()
        marks = [f"1 0 0 -1 0 {page.height:f} cm"]
        marks.append(f"q {_numbers(zoom, 0, 0, zoom, page.width, 0)} cm /X{forms[0]} Do Q /Multiply gs")
        for view in page.views:
            forms.append(self.tinted(view))
            mark = f"q {_numbers(*view.matrix)} cm /X{forms[-1]} Do Q"
            for layer in self._layers_of(view):
                layers.add(layer)
                mark = f"/OC /L{layer} BDC {mark} EMC"
            marks.append(mark)
        named = f"/XObject<<{_named('X', forms)}>>/Properties<<{_named('L', sorted(layers))}>>"
        self.document.xref_set_key(paper.xref, "Resources", f"<<{BLENDS}{named}>>")
        self.document.xref_set_key(paper.xref, "Group", GROUP)
        paper.set_contents(self._stream("", "\n".join(["q", *marks, "Q"])))

    def tinted(self, view: LaidView) -> int:
        """A form of the view on white: turned grey, and then lightened so that its black is the ink."""
        key = view.source, view.page
        if key not in self._forms:
            self._forms[key] = self._form(self._source(view.source)[view.page - 1], view.source)
        form, box = self._forms[key], view.box
        # Beyond the form's edge, so that no half-painted pixel outlines the view.
        around = box.grown(box.width + box.height)
        fill = f"{_numbers(around.x0, around.y0, around.width, around.height)} re f"
        ink = _numbers(*(channel / 255 for channel in bytes.fromhex(view.ink[1:])))
        marks = f"q 1 g {fill} Q q /X{form} Do Q /Saturation gs 0 g {fill} /Screen gs {ink} rg {fill}"
        resources = f"/Resources<<{BLENDS}/XObject<<{_named('X', [form])}>>>>"
        return self._stream(
            f"/Type/XObject/Subtype/Form/BBox[{_numbers(*box)}]/Group{GROUP}{resources}", marks
        )

    def declare_layers(self) -> None:
        """The sources' own layers keep their state, but are not offered."""
        order = " ".join(
            _references([layer]) + (f"[{_references(inner)}]" if inner else "")
            for layer, inner in self._layers.values()
        )
        off = _references([layer for layer, on in self._on.items() if not on])
        declared = f"<</OCGs[{_references(list(self._on))}]/D<</Order[{order}]/OFF[{off}]>>>>"
        self.document.xref_set_key(self.document.pdf_catalog(), "OCProperties", declared)
        self.document.set_pagemode("UseOC")

    def _layers_of(self, view: LaidView) -> list[int]:
        """The innermost first."""
        if view.layer not in self._layers:
            self._layers[view.layer] = self._layer(view.layer, on=True), []
        layer, inner = self._layers[view.layer]
        if not view.hidden_as:
            return [layer]
        inner.append(self._layer(view.hidden_as, on=False))
        return [inner[-1], layer]

    def _layer(self, name: str, *, on: bool) -> int:
        xref = self._object(f"/Type/OCG/Name{pymupdf.get_pdf_str(name)}")
        self._on[xref] = on
        return xref

    def _source(self, path: Path) -> pymupdf.Document:
        if path not in self._sources:
            source = self._sources[path] = self._files.enter_context(pymupdf.open(path, filetype="pdf"))
            if self._late and not self._late.has_room(path.stat().st_size):
                self._late.empty(source, path)
                self._emptied.add(path)
            pdf, resources = mupdf.pdf_specifics(source.this), mupdf.PdfResourceStack()
            for layer in members(pdf.pdf_trailer().pdf_dict_getp("Root/OCProperties/OCGs")):
                # A layer that is on may yet ask not to be shown on a screen.
                viewed = layer.pdf_dict_getp("Usage/View/ViewState").pdf_to_name() != "OFF"
                on = viewed and not mupdf.pdf_is_ocg_hidden(pdf, resources, "View", layer)
                if number := self._copy(source, layer).pdf_to_num():
                    self._on[number] = on
        return self._sources[path]

    def _form(self, page: pymupdf.Page, path: Path | None = None) -> int:
        """It draws the page as it is shown: turned, cropped, and in points from the top left."""
        source, stored = page.parent, mupdf.pdf_page_from_fz_page(page.this)
        turn = mupdf.FzMatrix()
        mupdf.pdf_page_transform(stored, mupdf.FzRect(), turn)
        shown = Matrix(turn.a, turn.b, turn.c, turn.d, turn.e, turn.f)
        box = shown.inverse().box(Box(*page.rect))
        xref = self._object(f"/Type/XObject/Subtype/Form/BBox[{_numbers(*box)}]/Matrix[{_numbers(*shown)}]")
        form = mupdf.pdf_new_indirect(self._pdf, xref, 0)
        taken = {"Resources": mupdf.pdf_page_resources(stored)}
        if len(parts := page.get_contents()) == 1:
            stream = mupdf.pdf_new_indirect(stored.doc(), parts[0], 0)
            taken |= {key: mupdf.pdf_dict_gets(stream, key) for key in ("Filter", "DecodeParms")}
        else:
            taken["Filter"] = mupdf.pdf_new_name("FlateDecode")
        if self._late and path and path in self._emptied:
            self._late.put_off(form, path, partial(_packed, parts))
        else:
            self.document.update_stream(xref, _packed(parts, source), compress=False)
        for key, value in taken.items():
            if not mupdf.pdf_is_null(value):
                mupdf.pdf_dict_puts(form, key, self._copy(source, value))
        return xref

    def _copy(self, source: pymupdf.Document, original: mupdf.PdfObj) -> mupdf.PdfObj:
        if id(source) not in self._copied:
            self._copied[id(source)] = mupdf.pdf_new_graft_map(self._pdf)
        return mupdf.pdf_graft_mapped_object(self._copied[id(source)], original)

    def _object(self, entries: str) -> int:
        xref: int = self.document.get_new_xref()
        self.document.update_object(xref, f"<<{entries}>>")
        return xref

    def _stream(self, entries: str, marks: str) -> int:
        xref = self._object(entries)
        self.document.update_stream(xref, marks.encode())
        return xref


def _packed(parts: list[int], source: pymupdf.Document) -> bytes:
    """A page's content as one stream."""
    if len(parts) == 1:
        # As it came: unpacking and packing a dense page would be most of the work.
        return bytes(source.xref_stream_raw(parts[0]) or b"")
    return zlib.compress(b"\n".join(source.xref_stream(part) or b"" for part in parts), 1)


def _numbers(*numbers: float) -> str:
    return " ".join(f"{number:f}" for number in numbers)


def _references(xrefs: Sequence[int]) -> str:
    return " ".join(f"{xref} 0 R" for xref in xrefs)


def _named(prefix: str, xrefs: Sequence[int]) -> str:
    return "".join(f"/{prefix}{xref} {xref} 0 R" for xref in xrefs)
