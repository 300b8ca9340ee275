"""The layers of a joined PDF: each file's own, and ours. Runs inside a helper process."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pymupdf import mupdf

from pipeline.pdf.documents import array_of, members


def copy_layers(
    target: mupdf.PdfDocument,
    properties: mupdf.PdfObj,
    name: str,
    graft: Callable[[mupdf.PdfObj], mupdf.PdfObj],
) -> None:
    """Lists a file's layers under its name. Unlisted, its hidden layers would show."""
    layers = [layer for layer in members(properties.pdf_dict_gets("OCGs")) if layer.pdf_is_dict()]
    if not layers:
        return
    default = properties.pdf_dict_gets("D")
    _extend(target, "OCGs", map(graft, layers))
    _extend(target, "D/OFF", map(graft, _hidden(layers, default)))
    for key in ("Locked", "RBGroups", "AS"):
        _extend(target, f"D/{key}", map(graft, members(default.pdf_dict_gets(key))))
    order = members(default.pdf_dict_gets("Order")) or layers
    _extend(target, "D/Order", [array_of(target, [mupdf.pdf_new_text_string(name), *map(graft, order)])])
    for saved in members(properties.pdf_dict_gets("Configs")):
        # A saved choice of layers must leave the other files' alone.
        choice = target.pdf_new_dict(4)
        title = saved.pdf_dict_gets("Name").pdf_to_text_string()
        choice.pdf_dict_puts("Name", mupdf.pdf_new_text_string(f"{name}: {title}"))
        choice.pdf_dict_puts("BaseState", mupdf.pdf_new_name("Unchanged"))
        hidden = _hidden(layers, saved)
        off = {layer.pdf_to_num() for layer in hidden}
        choice.pdf_dict_puts("OFF", array_of(target, map(graft, hidden)))
        choice.pdf_dict_puts(
            "ON", array_of(target, (graft(on) for on in layers if on.pdf_to_num() not in off))
        )
        _extend(target, "Configs", [choice])


def add_layer(target: mupdf.PdfDocument, name: str) -> int:
    """Returns its object number. It is on, and first in a reader's list."""
    layer = target.pdf_add_new_dict(2)
    layer.pdf_dict_puts("Type", mupdf.pdf_new_name("OCG"))
    layer.pdf_dict_puts("Name", mupdf.pdf_new_text_string(name))
    _list(target, "OCGs").pdf_array_push(layer)
    _list(target, "D/Order").pdf_array_insert(layer, 0)
    return int(layer.pdf_to_num())


def _hidden(layers: list[mupdf.PdfObj], choice: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    on, off = ({each.pdf_to_num() for each in members(choice.pdf_dict_gets(key))} for key in ("ON", "OFF"))
    if choice.pdf_dict_gets("BaseState").pdf_to_name() == "OFF":
        off |= {layer.pdf_to_num() for layer in layers} - on
    return [layer for layer in layers if layer.pdf_to_num() in off]


def _extend(target: mupdf.PdfDocument, path: str, values: Iterable[mupdf.PdfObj]) -> None:
    if added := [value for value in values if not value.pdf_is_null()]:
        listed = _list(target, path)
        for value in added:
            listed.pdf_array_push(value)


def _list(target: mupdf.PdfDocument, path: str) -> mupdf.PdfObj:
    root, path = target.pdf_trailer().pdf_dict_gets("Root"), f"OCProperties/{path}"
    if not root.pdf_dict_getp(path).pdf_is_array():
        root.pdf_dict_putp(path, target.pdf_new_array(1))
    return root.pdf_dict_getp(path)
