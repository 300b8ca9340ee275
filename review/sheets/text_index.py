"""A job's text and callouts, page by page, in a file that answers without the read set being decoded.

A worker writes it while it has the set in memory. It is SQLite, whatever the site's database is.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache, partial
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter

from pipeline.checks.references.links import links_of
from pipeline.coverage.understood import ReadPart, understood
from pipeline.files.scratch import scratch_folder
from pipeline.model.drawing_set import DrawingSet
from pipeline.model.geometry import Box
from pipeline.model.page import PageRef, Text
from pipeline.model.sheet import Sheet
from pipeline.model.sheet_link import Link, SheetLinks
from review.jobs.files import keep_file
from review.jobs.models import Job
from review.sheets.matching import searchable
from review.sheets.scales import ScaledView, SheetScales, metric_leaning, scales_of
from review.sheets.wrapped import Match, matches, phrase_of
from review.storage.blobs import blobs

#: Its name among the job's outputs.
ATLAS = "atlas.sqlite3"
#: `words` has a table to itself, so that a search reads nothing else.
SCHEMA = """
    CREATE TABLE pages (id INTEGER PRIMARY KEY, ref TEXT UNIQUE, links TEXT, texts TEXT);
    CREATE TABLE words (id INTEGER PRIMARY KEY, words TEXT);
    CREATE TABLE understood (id INTEGER PRIMARY KEY, parts TEXT);
    CREATE TABLE scales (id INTEGER PRIMARY KEY, scales TEXT);
"""


_LINKS, _TEXTS = TypeAdapter(list[Link]), TypeAdapter(list[Text])


def keep_text_index(job: Job, drawings: DrawingSet) -> None:
    links = links_of(drawings)
    leaning = metric_leaning(drawings.sheets)
    with scratch_folder() as folder:
        path = folder / ATLAS
        with closing(sqlite3.connect(path)) as atlas, atlas:
            atlas.executescript(SCHEMA)
            for key, sheet in enumerate(drawings.pages):
                leads = list(links[sheet.ref])
                held = _LINKS.dump_json(leads).decode(), _TEXTS.dump_json(sheet.texts).decode()
                atlas.execute("INSERT INTO pages VALUES (?, ?, ?, ?)", (key, json.dumps(sheet.ref), *held))
                [(words, parts)] = drawings.workings.recall(_words_and_parts, sheet)
                atlas.execute("INSERT INTO words VALUES (?, ?)", (key, words))
                atlas.execute("INSERT INTO understood VALUES (?, ?)", (key, parts))
                atlas.execute(
                    "INSERT INTO scales VALUES (?, ?)", (key, json.dumps(scales_of(sheet, leaning)))
                )
        stored = keep_file(job, path)
    job.outputs.update_or_create(name=ATLAS, source="", defaults={"blob": stored})


def _words_and_parts(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """The page's rows of `words` and of `understood`."""
    parts = [part._replace(box=part.box.rounded()) for part in understood(sheet)]
    yield "\n".join(searchable(text.text) for text in sheet.texts), json.dumps(parts)


def links_on(job: Job, ref: PageRef) -> list[Link]:
    rows = _rows(job, "SELECT links FROM pages WHERE ref = ?", json.dumps(ref))
    return [link for (stored,) in rows for link in _LINKS.validate_json(stored)]


def all_links(job: Job) -> SheetLinks:
    rows = _rows(job, "SELECT ref, links FROM pages")
    return {PageRef(*json.loads(ref)): _LINKS.validate_json(stored) for ref, stored in rows}


def understood_on(job: Job, ref: PageRef) -> list[ReadPart]:
    """Nothing for a job whose file was written before it held these."""
    if not _holds(job, "understood"):
        return []
    rows = _rows(job, "SELECT parts FROM pages JOIN understood USING (id) WHERE ref = ?", json.dumps(ref))
    return [ReadPart(kind, Box(*box), words) for (parts,) in rows for kind, box, words in json.loads(parts)]


def scales_on(job: Job, ref: PageRef) -> SheetScales:
    """No views for a job whose file was written before it held these."""
    query = "SELECT scales FROM pages JOIN scales USING (id) WHERE ref = ?"
    for (stored,) in _rows(job, query, json.dumps(ref)) if _holds(job, "scales") else ():
        views, metric = json.loads(stored)
        return SheetScales([ScaledView(title, Box(*box), inches) for title, box, inches in views], metric)
    return SheetScales([], metric=False)


def matches_in(job: Job, asked: str, only: PageRef | None = None) -> dict[PageRef, list[Match]]:
    """For each page that has the phrase, where. Every word of it is on such a page, if not in one line."""
    phrase = phrase_of(asked)
    if not phrase.letters:
        return {}
    ends = (0, *phrase.breaks, len(phrase.letters))
    longest = max((phrase.letters[start:end] for start, end in pairwise(ends)), key=len)
    query = "SELECT ref, words FROM pages JOIN words USING (id) WHERE instr(words, ?)"
    rows = (
        _rows(job, f"{query} AND ref = ?", longest, json.dumps(only)) if only else _rows(job, query, longest)
    )
    pages = ((PageRef(*json.loads(ref)), words) for ref, words in rows)
    return {
        ref: found
        for ref, words in pages
        if (found := matches(phrase, words, cache(partial(texts_on, job, ref))))
    }


def texts_on(job: Job, ref: PageRef) -> list[Text]:
    [(stored,)] = _rows(job, "SELECT texts FROM pages WHERE ref = ?", json.dumps(ref))
    return [Text(text, Box(*box), *rest) for text, box, *rest in json.loads(stored)]


def lettering_on(job: Job, ref: PageRef) -> list[Box]:
    rows = _rows(job, "SELECT texts FROM pages WHERE ref = ?", json.dumps(ref))
    return [Box(*box) for (stored,) in rows for _, box, *_ in json.loads(stored)]


def _holds(job: Job, table: str) -> bool:
    return bool(list(_rows(job, "SELECT 1 FROM sqlite_master WHERE name = ?", table)))


def _rows(job: Job, query: str, *values: str) -> Iterator[Any]:
    for kept in job.outputs.filter(name=ATLAS):
        with closing(sqlite3.connect(f"{blobs.path(kept.blob).as_uri()}?immutable=1", uri=True)) as atlas:
            yield from atlas.execute(query, values)
