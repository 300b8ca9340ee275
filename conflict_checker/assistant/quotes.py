"""The tool that holds an assistant's quote to the sheet, as a model's quotes are held in a job."""

from pydantic import Field
from rapidfuzz import fuzz

from pipeline.agents.contents.index import contents_of
from pipeline.agents.contents.parts import Entry
from pipeline.agents.quoting.text_layer import ALIKE, model_quote_verdict
from pipeline.agents.showing import Json, ModelInput, Quoted
from pipeline.agents.spelling import spelled
from pipeline.agents.tools.tool import Refusal, Tool, sheet_named
from pipeline.agents.untrusted import Words

#: The entries most like the quote, which are looked at word by word.
MOST_TRIED = 12
#: The most telling first. Words that are there but prove nothing count before a mere likeness.
_ORDER = ("confirmed", "unchecked", "corrected", "not_found")
NOTES = {
    "confirmed": "The sheet's own text says this.",
    "unchecked": "Too short to prove anything, or not in the sheet's own text. Take a `picture` of it.",
    "corrected": "The sheet does not say this. `actual_text` is the nearest that it says.",
    "not_found": "Nothing like it is in the words that were read on that sheet.",
}


class VerifyQuote(Tool):
    """Whether a sheet prints these words, word for word, and where. Use it on a quote before you give it."""

    name = "verify_quote"
    sheet: Words
    text: Words = Field(min_length=1)
    line: Words = Field("", description="The id of the line that must have it: L12. Default: any.")

    def run(self, shown: ModelInput) -> Json:
        sheet = sheet_named(shown, self.sheet)
        if not self.line:
            entries = _likeliest(self.text, contents_of(shown.context.drawings).entries(sheet.ref))
        elif (entry := shown.lines.get(self.line)) and entry.ref == sheet.ref:
            entries = [entry]
        else:
            raise Refusal("No line with that id was listed on that sheet.")
        tried = []
        for entry in entries:
            alone = ModelInput(shown.context, lines={"L": entry})
            if quote := alone.evidence(Quoted.model_validate({"text": self.text, "lines": ["L"]})):
                tried.append((model_quote_verdict(quote, shown.context.drawings), quote, entry))
        if not tried:
            unread = list(dict.fromkeys(part.reason for part in sheet.unread))[:3]
            return {"verdict": "not_found", "note": NOTES["not_found"]} | (
                {"not_read": unread} if unread else {}
            )
        verdict, quote, entry = min(tried, key=lambda each: _ORDER.index(each[0].verdict))
        return {
            **verdict.model_dump(exclude_none=True),
            "note": NOTES[verdict.verdict],
            "box": [round(edge) for edge in quote.box],
            "areas": shown.listing([entry]),
        }


def _likeliest(words: str, entries: list[Entry]) -> list[Entry]:
    wanted = spelled(words)
    scores = {}
    for entry in entries:
        own = spelled(entry.text)
        # A short label is within any long quote, and is not its source.
        within = fuzz.partial_ratio if 2 * len(own) >= len(wanted) else fuzz.ratio
        scores[entry] = within(wanted, own), f" {wanted} " in f" {own} ", fuzz.ratio(wanted, own)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return [entry for entry in ranked[:MOST_TRIED] if scores[entry][0] >= 100 * ALIKE]
