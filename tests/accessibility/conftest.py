import os
import re
from itertools import product
from urllib.parse import urlsplit

import pytest

from scripts.tooling.npm import AXE, has_packages
from tests.chromium import browser, page  # noqa: F401
from tests.review.conftest import sent_tasks  # noqa: F401
from tests.urls.conftest import rows  # noqa: F401

#: A laptop, and a tablet held upright.
SCREENS = ((1366, 768), (820, 1180))
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("div, section, article, nav")]
  .filter((one) => !one.parentElement || /auto|scroll/.test(getComputedStyle(one).overflowX))
  .map((one) => [[one.localName, ...one.classList].join("."), one.scrollWidth - one.clientWidth])
  .filter(([, beyond]) => beyond > 0)"""
RUN = """async (only) => {
  // The admin's links fade from one scheme's colour to the other's.
  document.getAnimations().filter((one) => one instanceof CSSTransition).forEach((one) => one.finish());
  const options = {preload: false, resultTypes: ["violations"], ...(only && {runOnly: only})};
  return (await axe.run(options)).violations;
}"""


@pytest.fixture(scope="module", autouse=True)
def queries_beside_the_browser():
    """The browser's event loop shares this thread, and Django would take that for async code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


@pytest.fixture
def violations(page):  # noqa: F811
    """Opens an address at both widths and in both colour schemes.

    Lists what axe rates serious or critical there, and where the page or a part of it scrolls sideways.
    """
    if not has_packages(AXE):
        pytest.skip("needs axe-core, which scripts/test installs")
    page.add_init_script(path=AXE / "node_modules/axe-core/axe.min.js")

    def at(url):
        page.goto(url)
        found, size = [], page.viewport_size
        for (width, height), scheme in product(SCREENS, ("light", "dark")):
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=scheme)
            where = f"{url} at {width}, {scheme}"
            found += [
                f"{where}: {violation['help']} ({violation['id']}): {node['html'][:200]}"
                # A scheme changes only colours.
                for violation in page.evaluate(RUN, COLOUR_RULES if scheme == "dark" else None)
                if violation["impact"] in ("serious", "critical")
                for node in violation["nodes"]
            ]
            found += [f"{where}: {part} scrolls {by} px sideways" for part, by in page.evaluate(SIDEWAYS)]
            if folder := os.environ.get("SCREENSHOTS"):
                name = re.sub(r"\W+", "-", urlsplit(url).path).strip("-")
                page.screenshot(path=f"{folder}/{name or 'home'}.{width}.{scheme}.png")
        page.set_viewport_size(size)
        return found

    return at
