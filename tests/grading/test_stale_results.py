"""Results must not be used once the course's submissions folder, or a sheet, has changed."""

import csv
import shutil

import pytest
from classroom import Classroom

ADA = "submissions/hw/ada/answers.txt"
CHANGES = {
    "added": lambda room: room.hand_in("ben", "submissions/hw"),
    "edited to the same length": lambda room: room.edit(ADA, "1b: 1\n", "1b: 2\n"),
    "given to another": lambda room: (room.folder / ADA).parent.rename(room.folder / "submissions/hw/ben"),
    "a new sheet": lambda room: room.generate("--reissue"),
    "removed": lambda room: shutil.rmtree(room.folder / "submissions"),
}


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path, students=["ada", "ben"], assignment="exercises: [sum]\ndue: 2020-01-01")
    room.generate()
    room.hand_in("ada", "submissions/hw", q1b="1")
    return room


def totals(room):
    room.run("gradebook")
    return [row["total"] for row in csv.DictReader(room.read("results/gradebook.csv").splitlines())]


def publish(room, *flags, status=0):
    return room.run("publish", "hw", "--out", "site", "--sheets", "out", *flags, status=status)


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_by_hand_leaves_no_total_until_the_class_is_graded_again(room, change):
    room.run("grade", "hw")
    assert totals(room) == ["75", "0"]
    CHANGES[change](room)
    assert totals(room) == ["", ""]
    assert "out of date" in publish(room, status=2).stderr


def test_a_copy_of_the_same_files_and_a_file_browsers_litter_change_nothing(room):
    room.run("grade", "hw")
    room.write(ADA, room.read(ADA))
    room.write("submissions/hw/.DS_Store", "litter")
    assert totals(room) == ["75", "0"]


def test_results_that_are_kept_among_the_work_are_no_change_to_it(room):
    room.run("grade", "hw", "--out", "submissions/hw/marked")
    assert "2 with feedback" in publish(room, "--results", "submissions/hw/marked").stdout


def test_a_run_on_other_sources_says_that_it_passed_the_folder_over(room):
    room.hand_in("ben")
    assert "submissions/hw were not read" in room.run("grade", "hw", "in").stdout
    assert "not read" not in room.run("grade", "hw", "in", "submissions/hw").stdout
    assert totals(room) == ["75", "100"]
