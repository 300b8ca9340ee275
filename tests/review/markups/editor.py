"""A reviewer's PDF editor, built on pypdf, which shares no code with the library that wrote the file."""

from io import BytesIO
from itertools import count

from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, TextStringObject

_names = count(1)


class Editor:
    def __init__(self, source):
        self.pdf = PdfWriter(clone_from=BytesIO(source) if isinstance(source, bytes) else source)

    def marks(self, issue_id):
        """The finding's boxes, each as its page's index and its reference."""
        return [
            (index, entry)
            for index, page in enumerate(self.pdf.pages)
            for entry in page.get("/Annots", ())
            if entry["/Subtype"] == "/Square" and entry.get_object().get("/Subj", "").startswith(issue_id)
        ]

    def add(self, index, subtype, rect, author="Ann", **entries):
        entries = {"Type": "/Annot", "Subtype": f"/{subtype}", "Rect": rect, "T": author} | entries
        reference = self.pdf._add_object(_value({"NM": f"mark-{next(_names)}"} | entries))
        page = self.pdf.pages[index]
        page[NameObject("/Annots")] = ArrayObject([*page.get("/Annots", ()), reference])
        return index, reference

    def reply(self, to, text, author="Ann", **entries):
        return self.add(to[0], "Text", list(to[1]["/Rect"]), author, IRT=to[1], Contents=text, **entries)

    def state(self, on, state, author="Ann", model="Review", **entries):
        return self.reply(on, f"{state} set by {author}", author, State=state, StateModel=model, **entries)

    def cloud(self, index, shown, **entries):
        x0, y0, x1, y1 = rect = self.stored(index, shown)
        corners = [x0, y0, x1, y0, x1, y1, x0, y1]
        return self.add(index, "Polygon", rect, Vertices=corners, IT="/PolygonCloud", **entries)

    def stored(self, index, shown):
        """A box on the page as it is shown, from the top left, in the file's coordinates."""
        page = self.pdf.pages[index]
        left, bottom, right, top = map(float, page.cropbox)
        turns = {
            0: lambda x, y: (left + x, top - y),
            90: lambda x, y: (left + y, bottom + x),
            180: lambda x, y: (right - x, bottom + y),
            270: lambda x, y: (right - y, top - x),
        }
        xs, ys = zip(*(turns[page.rotation % 360](*corner) for corner in (shown[:2], shown[2:])), strict=True)
        return [min(xs), min(ys), max(xs), max(ys)]

    def saved(self):
        self.pdf.write(stream := BytesIO())
        return stream.getvalue()

    def upload(self, name="checked.pdf"):
        return SimpleUploadedFile(name, self.saved())


def _value(value):
    if isinstance(value, DictionaryObject | ArrayObject):
        return value
    if isinstance(value, dict):
        return DictionaryObject({NameObject(f"/{key}"): _value(each) for key, each in value.items()})
    if isinstance(value, list):
        return ArrayObject(map(FloatObject, value))
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    return value
