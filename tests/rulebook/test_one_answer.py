"""Sequences of events after which `grade`, the web app and `publish` must tell one story."""

from datetime import UTC, datetime

import pytest
from rulebook.world import FUTURE, LATER, PAST

from grader.course.assignment import load_assignment
from grader.course.journal import JournalEntry
from grader.web.links import STAFF
from grader.workflows.grade import grade_into

FIXED = "title: Fixed\nprompt: The same for all.\nparts: {two: {type: number, ask: One and one?, key: 2}}"


@pytest.mark.parametrize(("terms", "freed_by_opens"), [("", True), ("on_paper: true", False)])
def test_a_paper_is_neither_served_nor_published_until_staff_say(make_world, terms, freed_by_opens):
    world = make_world(terms, issue=["--format", "pdf"])
    assert "not served" in world.issued_as.stdout
    world.generate(*(["--format", "html"] if freed_by_opens else []))
    (world.folder / "res").mkdir()

    def is_out():
        world.publish()
        on_site = "Download" in world.published("ada", "index.html")
        assert (world.get("ada").status_code == 200) == ("/work/hw/" in world.get("ada", "/").text) == on_site
        return on_site

    assert not is_out()
    world.terms(f"{terms}\nopens: {PAST}")
    assert is_out() == freed_by_opens
    world.terms(terms)
    world.policy("release: true")
    assert is_out()


def test_a_sheet_is_not_published_before_it_opens(make_world):
    world = make_world(f"opens: {FUTURE}")
    (world.folder / "res").mkdir()
    assert "kept back" in world.publish().stdout
    assert world.published("ada", "sheet.html") is None


def test_keys_that_were_shown_earn_nothing_after_an_extension(make_world):
    world = make_world(f"due: {FUTURE}", "[sum, sum, fixed]", files={"exercises/fixed.yaml": FIXED})
    old, bens = world.own_keys("ada"), world.own_keys("ben")
    world.submit("ada", {"1a": old["1a"], "2b": old["2b"], "3": "5"})
    world.terms(f"due: {PAST}")
    assert "secret working" in world.text("ada")
    world.stop()
    world.policy(f"extensions: {{ada: {LATER}, ben: {LATER}}}")

    page, new = world.text("ada"), world.own_keys("ada")
    assert "fresh numbers" in page
    assert "not reopened" in page
    assert not new.items() & old.items()
    assert world.own_keys("ben") == bens  # he never looked
    assert world.staff_scores()["ada"] == world.graded()["ada"] == 4

    world.submit("ada", {"2a": old["2a"], "2b": old["2b"], "3": "2"})
    assert world.staff_scores()["ada"] == world.graded()["ada"] == 3
    world.submit("ada", {"2a": new["2a"], "2b": new["2b"]})
    assert world.staff_scores()["ada"] == world.graded()["ada"] == 7
    assert world.items() == []


def test_an_assignment_that_cannot_vary_is_not_reopened(make_world):
    world = make_world(f"due: {PAST}", "[fixed]", files={"exercises/fixed.yaml": FIXED})
    assert "Key: 2" in world.text("ada")
    world.policy(f"extensions: {{ada: {LATER}}}")
    assert "not reopened" in world.text("ada")
    assert world.submit("ada", {"1": "2"}).status_code in (403, 409)
    assert world.graded()["ada"] is None


def test_keys_on_a_published_site_count_as_shown_and_work_by_another_way_raises_an_item(make_world):
    world = make_world(f"due: {PAST}")
    old = world.keys()["ada"]
    world.graded()
    world.publish()
    world.policy(f"extensions: {{ada: {LATER}, ben: {LATER}}}")
    assert world.own_keys("ada") != old
    world.hand_in("ben", "submissions/hw")
    world.grade(sources=[])
    assert (world.scores()["ben"], world.items()) == (4, [("after-keys", "ben")])
    assert world.results()["attention"][0]["id"] in world.get(STAFF, "/staff/work/hw/report").text


def test_a_release_from_the_terminal_closes_the_web_app_and_a_later_extension_reopens_it(make_world):
    world = make_world()
    world.submit("ada", world.own_keys("ada"))
    form = world.get("ben")
    assert 'value="submit"' in form.text
    world.graded("--release")
    assert "secret working" in world.text("ada")
    assert world.submit("ben", {"1a": "1"}).status_code in (403, 409)
    world.decisions().decide(JournalEntry("extension", {"due": datetime(2099, 1, 1, tzinfo=UTC)}, "ben", by="Sam"))
    assert "secret working" not in world.text("ben")
    world.submit("ben", world.own_keys("ben"))
    assert world.graded() == {"ada": 4, "ben": 4}


@pytest.mark.parametrize("ending", ["the clock", "a release"])
def test_a_quizs_draft_counts_with_the_server_stopped(make_world, ending):
    world = make_world("time_limit: 10\nattempts: 1")
    world.post("ada", {}, "/work/hw/start")
    world.post("ada", {"1a": world.own_keys("ada")["1a"], "action": "save"})
    world.stop()
    assert world.graded()["ada"] is None
    if ending == "the clock":
        world.run_out_the_clocks()
    world.grade(*["--release"] * (ending == "a release"), sources=[])
    assert world.scores()["ada"] == world.staff_scores()["ada"] == 3


def test_extra_minutes_reopen_a_quiz_that_had_run_out(make_world):
    world = make_world("time_limit: 10\nattempts: 1")
    world.post("ada", {}, "/work/hw/start")
    keys = world.own_keys("ada")
    world.post("ada", {"1a": keys["1a"], "action": "save"})
    world.run_out_the_clocks()
    assert "time is up" in world.text("ada")
    assert world.graded()["ada"] == 3
    world.policy("extra_minutes: {ada: 5}")
    assert world.graded()["ada"] is None
    world.submit("ada", keys)
    assert world.graded()["ada"] == 4


def test_a_void_part_is_withdrawn_on_an_open_sheet(make_world):
    world = make_world("feedback: at-once")
    world.policy("void: [1b]")
    assert 'name="1b"' not in world.get("ada").text
    assert "withdrawn" in world.text("ada")
    receipt = world.submit("ada", {"1a": world.own_keys("ada")["1a"]}).text
    assert "3 of 3 points" in receipt
    assert "4 points" not in receipt


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("fault", [f"extensions: {{benn: {LATER}, ada: {LATER}}}", "extensions: {ada: ["])
def test_a_faulty_policy_stops_marks_and_not_work(make_world, fault, restart):
    world = make_world(f"due: {PAST}\nfeedback: at-once")
    world.policy(f"extensions: {{ada: {LATER}}}")
    keys = world.own_keys("ada")
    world.policy(fault)
    if restart:
        world.stop()
    receipt = world.submit("ada", keys).text
    assert "Receipt" in receipt
    assert "of 4 points" not in receipt
    assert "secret working" not in world.text("ben")
    for path in "grades.csv", "report":
        refusal = world.get(STAFF, f"/staff/work/hw/{path}")
        assert (refusal.status_code, "hw.policy.yaml:" in refusal.text) == (409, True)
    world.policy(f"extensions: {{ada: {LATER}}}")
    assert world.staff_scores()["ada"] == 4


@pytest.mark.parametrize("change", ["policy", "reissue", "key", "submission", "a file"])
def test_stale_marks_are_not_published(make_world, change):
    world = make_world("feedback: at-once")
    world.submit("ada", {"1a": "1"})
    world.graded()
    world.publish()
    if change == "policy":
        world.policy("void: [1b]")
    elif change == "reissue":
        world.generate("--reissue", "ada")
    elif change == "key":
        world.edit("exercises/sum.yaml", "key: 2 * a", "key: 3 * a")
    elif change == "a file":
        world.hand_in("ben", "submissions/hw")
    else:
        world.submit("ada", {"1a": "2"})
    assert "Run `betahat grade hw.yaml` again" in world.publish(status=2).stderr
    world.graded()
    world.publish()


def test_marks_published_with_no_dates_show_online_until_the_work_changes(make_world):
    world = make_world()
    world.submit("ada", world.own_keys("ada"))
    world.graded()
    world.publish()
    assert "4 of 4 points" in world.published("ada", "feedback.html")
    assert "of 4 points" not in world.submit("ada", {"1a": "1"}).text


def test_resubmitting_an_overridden_part_raises_the_same_item_everywhere(make_world):
    world = make_world()
    world.submit("ada", {"1a": "1"})
    world.policy("overrides: [{student: ada, part: 1a, score: 2, reason: x}]")
    world.submit("ada", world.own_keys("ada"))
    report = world.get(STAFF, "/staff/work/hw/report").text
    world.grade(sources=[])
    assert world.items() == [("stale-override", "ada")]
    assert world.results()["attention"][0]["id"] in report


def test_work_from_the_submissions_folder_shows_on_the_pages(make_world):
    world = make_world(f"due: {PAST}")
    world.hand_in("ada", "submissions/hw")
    assert "4 of 4 points" in world.text("ada")
    assert world.staff_scores()["ada"] == 4


def test_a_release_needs_no_submission_and_a_refused_run_releases_nothing(make_world):
    world = make_world()
    world.hand_in("ada")
    world.grade()
    assert "not among these sources" in world.grade("--release", sources=[], status=2).stderr
    assert not world.decisions().release
    world.grade("--release", "--drop", sources=[])
    assert "secret working" in world.text("ben")
    world.publish()
    assert "secret working" in world.published("ben", "feedback.html")


def test_work_that_arrives_during_a_run_of_grade_makes_its_marks_stale(make_world):
    world = make_world("feedback: at-once")
    world.submit("ada", {"1a": "1"})

    def meanwhile(graded, count):
        world.submit("ada", world.own_keys("ada"))
        return graded

    grade_into(load_assignment(world.folder / "hw.yaml"), [], world.folder / "res", progress=meanwhile)
    assert "the marks of ada are out of date" in world.publish(status=2).stderr


@pytest.mark.parametrize("inside", [True, False])
def test_a_decimal_comma_is_read_alike_by_every_command(make_world, inside):
    share = "title: Share\nprompt: Eleven and four fifths.\nparts: {p: {type: number, ask: Type it., key: 11.8}}"
    files = {"exercises/share.yaml": share, "course.yaml": "decimal: comma"}
    world = make_world("", "[share]", files=files)
    world.write("out/students/ada/answers.txt", "1: 11,800")
    exercise, cwd = ("share", world.folder) if inside else ("course/exercises/share.yaml", world.folder.parent)
    assert "Score: 1/1" in world.betahat("mark", exercise, "p=11,800", cwd=cwd).stdout
    assert "Read as 11.8" in world.run("precheck", "out/students/ada").stdout
    world.grade(sources=["out/students"])
    assert world.scores()["ada"] == 1
