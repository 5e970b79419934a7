import os
import shutil
from pathlib import Path

import pytest
from web.harness import HOSTILE, Server, hours, make_course
from web.served_world import ServedWorld

STUDENTS = {"ada": "Ada Sample", "ben": "Ben Sample", "cleo": "Cleo Sample", "dev": "Dev Sample", "eve": HOSTILE}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One class for all tests. A test that leaves a trace uses a student or an assignment of its own."""
    assignments = {
        "hw": f"title: Homework\ndue: {hours(24)}\nexercises: [normal-equations, fit-ols]",
        "plain": f"title: Plain\ndue: {hours(24)}\nattempts: 2\nexercises: [sums]",
        "best": "title: Best\nattempts: 3\ncounts: best\nfeedback: at-once\nexercises: [sums]",
        "quiz": "title: Quiz\ntime_limit: 10\nexercises: [sums]",
        "later": f"title: Later\nopens: {hours(24)}\nexercises: [sums, read-residual-plot]",
        "changing": "title: Changing\nexercises: [sums]",
    }
    folder = make_course(tmp_path_factory.mktemp("web") / "course", STUDENTS, assignments)
    with Server(folder) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def changing(server):
    """Sets the terms and the policy of the assignment `changing`."""

    def change(terms="", policy=""):
        (server.folder / "changing.policy.yaml").write_text(policy or "release: false")
        server.edit("changing.yaml", f"title: Changing\nexercises: [sums]\n{terms}")

    change()
    yield change
    (server.folder / "changing.decisions.jsonl").unlink(missing_ok=True)


@pytest.fixture
def make_world(tmp_path):
    """Makes a small course of the test's own, served from this process."""
    made = []

    def make(*args, **options):
        (tmp_path / "course").mkdir()
        made.append(ServedWorld(tmp_path / "course", *args, **options))
        return made[0]

    yield make
    for world in made:
        world.close()


@pytest.fixture(scope="module")
def playwright():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    return playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A tab on a phone. It fails the test if a script throws, the page's policy is broken, or anything outside is asked for."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        context.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def audit(page):
    """Checks the page in hand, or the one at an address, in light and dark."""
    if not os.environ.get("BETAHAT_TEST_AXE"):
        pytest.skip("set BETAHAT_TEST_AXE to the path of axe-core's axe.min.js")
    axe = Path(os.environ["BETAHAT_TEST_AXE"]).read_text(encoding="utf-8")

    def check(address=None):
        if address:
            page.goto(address)
        page.wait_for_load_state()
        page.evaluate(axe)
        for scheme, only in ("light", "undefined"), ("dark", "['color-contrast', 'link-in-text-block']"):
            page.emulate_media(color_scheme=scheme)
            report = page.evaluate(f"axe.run({{ runOnly: {only}, preload: false, resultTypes: ['violations'] }})")
            serious = [each for each in report["violations"] if each["impact"] in ("serious", "critical")]
            assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], (page.url, scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url

    return check
