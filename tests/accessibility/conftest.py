import pytest

from scripts.tooling.npm import AXE, has_packages
from tests.chromium import browser, page  # noqa: F401
from tests.review.conftest import sent_tasks  # noqa: F401
from tests.urls.conftest import rows  # noqa: F401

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
    """Opens an address, and lists what axe rates serious or critical there, in both colour schemes."""
    if not has_packages(AXE):
        pytest.skip("needs axe-core, which scripts/test installs")
    page.add_init_script(path=AXE / "node_modules/axe-core/axe.min.js")

    def at(url):
        page.emulate_media(color_scheme="light")
        page.goto(url)
        found = page.evaluate(RUN, None)
        page.emulate_media(color_scheme="dark")
        found += page.evaluate(RUN, ["color-contrast"])
        return [
            f"{url}: {violation['help']} ({violation['id']}): {node['html'][:200]}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return at
