"""An assignment in a subfolder counts alike everywhere, and the web app shows it to students only on a release."""

import pytest
from rulebook.world import PAST
from staff.office import INES, Office

FINAL = "/work/final/"


@pytest.fixture
def office(tmp_path):
    """Ada has 4 of 4 in hw, and 0 of 12 in exams/final."""
    office = Office(tmp_path, f"due: {PAST}", ("ada",), "[sum]")
    office.write("exams/final.yaml", f"title: The final\nexercises: [{{use: sum, points: 12}}]\nopens: {PAST}")
    office.run("generate", "exams/final")
    office.hand_in("ada", "submissions/hw")
    office.write("submissions/final/ada/answers.txt", "1a: 1")
    for name in "hw", "exams/final":
        office.run("grade", name)
    yield office
    office.stop()


def totals(office):
    office.run("gradebook")
    on_page = office.get(INES, "/staff/gradebook.csv").get_data().decode("utf-8-sig")
    assert on_page.splitlines() == office.read("results/gradebook.csv").splitlines()
    return on_page.splitlines()[1].split(",")[3:]


def is_shown(office):
    status = office.get("ada", FINAL).status_code
    assert ["The final" in office.text("ada", path) for path in ("/", "/term")] == [status == 200] * 2
    return status == 200


def test_the_staff_pages_count_it_and_follow_its_policy(office):
    assert totals(office) == ["100", "0", "25"]
    office.write("exams/final.policy.yaml", "excused: [ada]")
    assert totals(office) == ["100", "", "100"]
    assert not is_shown(office)
    assert office.post("ada", {"1a": "2", "action": "submit-anyway"}, FINAL).status_code == 404


@pytest.mark.parametrize("how", ["button", "terminal"])
def test_only_a_recorded_release_shows_it(office, how):
    office.write("exams/final.policy.yaml", "release: true")
    assert not is_shown(office)
    if how == "button":
        office.page(INES, f"/staff{FINAL}decisions").press("Release to everyone")
    else:
        office.run("grade", "exams/final", "--release")
    assert is_shown(office) and "25" in office.text("ada", "/term")
    office.write("exams/final.policy.yaml", "")
    office.run("grade", "exams/final", "--unrelease")
    assert not is_shown(office)


def test_namesakes_in_two_subfolders_give_no_total_until_one_is_renamed(office):
    office.write("old/final.yaml", "exercises: [sum]")
    assert "old/final.yaml has the same name" in office.run("gradebook", status=2).output
    assert "old/final.yaml has the same name" in office.text(INES, "/staff/gradebook")
    assert office.get("ada").status_code == 200
    (office.folder / "old/final.yaml").rename(office.folder / "old/last-final.yaml")
    assert totals(office) == ["100", "0", "25"]


def test_check_finds_it(office):
    office.write("exams/resit.yaml", "exercises: [no-such-exercise]")
    assert "resit.yaml:1" in office.run("check", "-n", 1, status=1).output
