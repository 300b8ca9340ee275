"""The viewer's tiles: drawn by this process's PDF helpers, and kept on disk."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from diskcache import Cache, Disk
from django.conf import settings

from pipeline.files.durable import sync
from pipeline.model.errors import HelperLost, PdfFailure
from pipeline.model.geometry import Box
from pipeline.model.report import SheetEntry
from pipeline.pdf.pool import shared_pool
from review.storage.blobs import blobs

#: Pixels a side, and those shared with each neighbour so that no seam shows.
TILE_SIZE, OVERLAP = 512, 1
#: The sharpest level, and its pixels a point (576 to the inch). Each level below has half as many.
TOP_LEVEL, TOP_SCALE = 7, 8
#: Bytes on disk. The tiles that were drawn first go first.
CACHE_SIZE = 2**30
#: Seconds a tile. It holds one of the web server's few threads meanwhile.
DEADLINE = 20.0
#: Seconds for which a page that hung or crashed a helper is not tried again, as each of its tiles would.
REST = 120
#: Linework is served in the squares of this level's tiles.
LINES_LEVEL = 6


class Tile(NamedTuple):
    level: int
    column: int
    row: int

    @property
    def scale(self) -> float:
        return TOP_SCALE * 2.0 ** (self.level - TOP_LEVEL)

    @property
    def box(self) -> Box:
        x, y = self.column * TILE_SIZE, self.row * TILE_SIZE
        pixels = Box(x, y, x + TILE_SIZE, y + TILE_SIZE).grown(OVERLAP)
        return Box(*(edge / self.scale for edge in pixels))


def tile_source(url: str, version: str, entry: SheetEntry | None) -> dict[str, object]:
    """What a browser needs in order to ask for a page's tiles and lines."""
    return {
        "url": url,
        # SQLite can give a deleted job's id to another, whose tiles a browser must not take for these.
        "version": version[:12],
        "width": entry.width if entry else 0,
        "height": entry.height if entry else 0,
        "tileSize": TILE_SIZE,
        "overlap": OVERLAP,
        "topLevel": TOP_LEVEL,
        "topScale": TOP_SCALE,
        "cellSize": TILE_SIZE / Tile(LINES_LEVEL, 0, 0).scale,
    }


def lines_json(blob: str, page: int, column: int, row: int) -> bytes | None:
    """The lines in and around one square of the page. Raises PdfFailure where they cannot be read."""
    square = Tile(LINES_LEVEL, column, row)
    return drawn_tile(
        f"{blob}/{page}/lines", square, "pipeline.pdf.linework:lines_within", blobs.path(blob), page
    )


def tile_png(blob: str, page: int, tile: Tile) -> bytes | None:
    """None where the page has no such tile. Raises PdfFailure where it cannot be drawn."""
    return drawn_tile(f"{blob}/{page}", tile, "pipeline.pdf.tiles:render_tile", blobs.path(blob), page)


def drawn_tile(of_page: str, tile: Tile, renderer: str, *source: object) -> bytes | None:
    """`of_page` names the picture in the cache. The helper's `renderer` gets `source`, a box and a scale."""
    if tile.level > TOP_LEVEL or max(tile.column, tile.row) >= 2**16:
        return None
    kept = tile_cache()
    key = f"{of_page}/{tile.scale}/{TILE_SIZE}/{tile.column}/{tile.row}"
    png: bytes | None = kept.get(key)
    if png:
        return png
    if reason := kept.get(of_page):
        raise PdfFailure(reason)
    try:
        drawn: bytes | None = shared_pool().call(renderer, *source, tile.box, tile.scale, deadline=DEADLINE)
    except HelperLost as loss:
        kept.set(of_page, str(loss), expire=REST)
        raise
    if drawn:
        kept.set(key, drawn)
    return drawn


class _SyncedDisk(Disk):  # type: ignore[misc]
    """A large tile is a file beside its row. One that a power cut left short would be served for good."""

    def store(self, *args: Any, **options: Any) -> Any:
        _, _, name, _ = stored = super().store(*args, **options)
        if name:
            sync(Path(self._directory, name))
        return stored


@cache
def tile_cache() -> Cache:
    return Cache(settings.DATA_DIR / "tiles", disk=_SyncedDisk, size_limit=CACHE_SIZE)
