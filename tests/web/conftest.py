import os

import pytest
from rulebook.world import maker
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
    yield from maker(ServedWorld, tmp_path)


@pytest.fixture(scope="session")
def practice(tmp_path_factory):
    """The address of a server with no course, which must write nothing to its folder."""
    with Server(folder := tmp_path_factory.mktemp("practice"), course=False) as running:
        yield running.address
    assert list(folder.iterdir()) == []


@pytest.fixture(scope="module")
def browser():
    from web.browsing import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    from web.browsing import phone

    with phone(browser) as tab:
        yield tab


@pytest.fixture
def audit(page):
    """Checks the page in hand, or the one at an address, in light and dark."""
    from web.browsing import check_page

    if not os.environ.get("BETAHAT_TEST_AXE"):
        pytest.skip("set BETAHAT_TEST_AXE to the path of axe-core's axe.min.js")

    def check(address=None):
        if address:
            page.goto(address)
        check_page(page)

    return check
