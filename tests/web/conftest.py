import pytest
from web.harness import HOSTILE, Server, hours, make_course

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
