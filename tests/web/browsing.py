"""Steps that the browser tests share."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

_playwright = pytest.importorskip("playwright.sync_api")
expect = _playwright.expect
expect.set_options(timeout=30_000)

SUBMIT = 'button:text-is("Submit")'
PHONE = {"width": 360, "height": 740}

# The first are pages that Chromium draws for its own toolbar in each new window, at a third of a short test's time.
# The list replaces Playwright's, so the last are those of its own that tests on loopback need.
_UNUSED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,RenderDocument,"
    "HttpsUpgrades,PaintHolding,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("Chromium is not on PATH")
    with _playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=[f"--disable-features={_UNUSED_FEATURES}"])
        yield browser
        browser.close()


@contextmanager
def phone(browser, **options):
    """A tab on a phone. It fails the test if a script throws, the page's policy is broken, or anything outside is asked for."""
    faults = []
    with browser.new_context(viewport=PHONE, **options) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        context.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield context.new_page()
    assert faults == []


def check_page(page, dark=True):
    """The page fits a phone and, where axe-core is at hand, has no serious fault."""
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
    if not (axe := os.environ.get("BETAHAT_TEST_AXE")):
        return
    page.evaluate(Path(axe).read_text(encoding="utf-8") + "; null")
    for scheme, only in [("light", "undefined"), ("dark", "['color-contrast', 'link-in-text-block']")][: 1 + dark]:
        page.emulate_media(color_scheme=scheme)
        faults = page.evaluate(f"""axe.run({{ runOnly: {only}, preload: false, resultTypes: ['violations'] }}).then(
            (report) => report.violations.map((each) => [each.impact, each.id, each.nodes[0].html]))""")
        assert [each for each in faults if each[0] in ("serious", "critical")] == [], (page.url, scheme)


def answer(page, label):
    return page.get_by_label(f"Answer to {label}")


def saved(page, label, text):
    """Types an answer, and waits until the server has it."""
    answer(page, label).fill(text)
    expect(page.locator(".saving")).to_contain_text("Draft saved")


def cell(page, label, row, column):
    return page.get_by_label(f"{label}, row {row}, column {column}")


def fill_grid(page, label, rows):
    for i, row in enumerate(rows, 1):
        for j, entry in enumerate(row, 1):
            cell(page, label, i, j).fill(str(entry))


def paste(target, text):
    target.evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


def upload(page, name, text):
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
