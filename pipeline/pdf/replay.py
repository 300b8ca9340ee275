"""Plays a display list to one of MuPDF's devices, and closes the device."""

from typing import Any

from pymupdf import mupdf


def replay(drawn: mupdf.FzDisplayList, device: Any, scale: float = 1, area: Any = None) -> None:
    within = mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE) if area is None else mupdf.FzRect(*area)
    mupdf.fz_run_display_list(
        drawn, device, mupdf.FzMatrix(scale, 0, 0, scale, 0, 0), within, mupdf.FzCookie()
    )
    mupdf.fz_close_device(device)
