from datetime import UTC, datetime

import pytest
from submissions.intake_samples import CLASS, WORD, answers, archive, folder, items, take, zipped

from grader.course.roster import Student

CANVAS_CLASS = [Student(s.id, s.name, columns={"ID": str(number)}) for number, s in enumerate(CLASS, 101)]


@pytest.fixture(params=["zip", "unpacked", "zip in a folder"])
def download(request, tmp_path):
    def make(files):
        if request.param == "zip":
            return archive(tmp_path / "all.zip", files)
        return folder(tmp_path / "all", files if request.param == "unpacked" else {"download.zip": zipped(files)})

    return make


def test_canvas(download):
    files = {
        "lovelaceada_101_9001_answers.txt": "1: 1",
        "lovelaceada_101_9050_answers-1.txt": "1: 5",
        "lovelaceada_101_9002_solver-2.py": "x",
        "nunezjose_LATE_102_9003_hw_1_2.zip": zipped({"hw1/answers.txt": "1: 6"}),
        "leesam_103_9004_answers.txt": "1: 7",
        "leesam_104_text.html": "<html><head><title>HW1</title></head><h1>HW1: Sam</h1><p>1: 10<sup>3</sup></p></html>",
    }
    intake = take(download(files), roster=CANVAS_CLASS, code=["solver.py"])
    assert answers(intake) == {"ada": {"1": "5"}, "007": {"1": "6"}, "sam1": {"1": "7"}, "sam2": {"1": "10^(3)"}}
    assert [id for id, work in intake.submissions.items() if work.late] == ["007"]
    assert (intake.submissions["ada"].files, items(intake)) == ({"solver.py": b"x"}, [])
    assert {work.submitted for work in intake.submissions.values()} == {None}


def test_canvas_files_uploaded_together_have_no_order(download):
    files = {"lovelaceada_101_9001_answers_new.txt": "1: 5", "lovelaceada_101_9002_answers_old.txt": "1: 6"}
    assert answers(take(download(files), roster=CANVAS_CLASS)) == {"ada": "held"}


def test_a_canvas_namesake_who_is_not_on_the_roster(download):
    files = {"lovelaceada_101_1_answers.txt": "1: 5", "lovelaceada_999_2_answers-1.txt": "1: 6"}
    intake = take(download(files), roster=CANVAS_CLASS)
    assert (answers(intake), [item.kind for item in intake.attention]) == ({"ada": {"1": "5"}}, ["unmatched"])


def test_canvas_with_a_plain_roster_goes_by_name(download):
    roster = [Student("101", "Mary Ann O'Neil-Díaz"), Student("102", "Bob Stone")]
    intake = take(download({"oneildiazmaryann_102_1_answers.txt": "1: 5"}), roster=roster)
    assert answers(intake) == {"101": {"1": "5"}}


@pytest.mark.parametrize("joint", ["_assignsubmission_file/", "_assignsubmission_file_/", "_assignsubmission_file_"])
def test_moodle(download, joint):
    files = {
        f"Ada Lovelace_7{joint}answers.txt": "1: 5",
        f"Ada Lovelace_7{joint}solver.py": "x",
        f"Jose\u0301 Nu\u0301n\u0303ez_8{joint}answers.docx": WORD,
        f"Sam Lee_9{joint}answers.txt": "student: sam2\n1: 7",
        f"Sam Lee_10{joint}answers.txt": "1: 8",
    }
    source = download(files)
    intake = take(source, code=["solver.py"])
    assert answers(intake) == {"ada": {"1": "5"}, "007": "held", "sam1": "held", "sam2": {"1": "7"}}
    assert intake.submissions["ada"].files == {"solver.py": b"x"}
    (shared,) = [item for item in intake.attention if item.kind == "ambiguous"]
    assert "sam1 (Sam Lee) or sam2 (Sam Lee)" in shared.message
    assert answers(take(source, assign={shared.file: "sam1"}))["sam1"] == {"1": "8"}


def test_namesakes_who_claim_one_id_are_both_held(download):
    files = {f"Sam Lee_{number}_assignsubmission_file/answers.txt": "student: sam1\n1: 5" for number in (9, 10)}
    assert answers(take(download(files))) == {"sam1": "held", "sam2": "held"}


def test_moodle_online_text(download):
    files = {"Ada Lovelace_7_assignsubmission_onlinetext/onlinetext.html": "<p>1:&nbsp;5<br>2a: 1 2<br>3 4</p>"}
    assert answers(take(download(files))) == {"ada": {"1": "5", "2a": "1 2\n3 4"}}


def test_canvas_says_what_was_on_time(download):
    files = {"lovelaceada_101_1_answers.txt": "1: 5", "nunezjose_LATE_102_2_answers.txt": "1: 6", "sam1/a.txt": "1: 7"}
    work = take(download(files), roster=CANVAS_CLASS).submissions
    assert [id for id in work if work[id].on_time] == ["ada"]


def test_blackboard(download):
    def receipt(typed="There is no student submission text data for this assignment."):
        return f"Name: Someone\nAssignment: HW_1\n\nSubmission Field:\n{typed}\n\nComments:\n1: thanks\n\nFiles:\n"

    roster = [Student("1", columns={"Username": "a_love"}), Student("2", columns={"Username": "love"})]
    files = {
        "HW_1_a_love_attempt_2027-02-01-21-02-38.txt": receipt(),
        "HW_1_a_love_attempt_2027-02-01-21-02-38_answers.txt": "1: 5",
        "HW_1_a_love_attempt_2027-01-31-09-00-00_answers.txt": "1: 4",
        "HW_1_a_love_attempt_2027-01-31-09-00-00_solver.py": "x",
        "HW_1_love_attempt_2027-02-02-08-00-00.txt": receipt("<p>1: 6</p><p>2a: 7</p>"),
    }
    intake = take(download(files), roster=roster, code=["solver.py"])
    assert (answers(intake), items(intake)) == ({"1": {"1": "5"}, "2": {"1": "6", "2a": "7"}}, [])
    first = intake.submissions["1"]
    assert (first.files, first.submitted) == ({"solver.py": b"x"}, datetime(2027, 2, 1, 21, 2, 38, tzinfo=UTC))


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(download, joint):
    files = {
        "index.html": "<table></table>",
        f"12345-678 - Ada Lovelace - Feb 1, 2027 1002 PM{joint}answers.txt": "1: 5",
        f"12345-678 - Ada Lovelace - Feb 1, 2027 902 PM{joint}answers.txt": "1: 4",
        f"12346-678 - Sam Lee - 2 February 2027 0815{joint}answers.txt": "student: sam2\n1: 6",
    }
    intake = take(download(files))
    assert (answers(intake), items(intake)) == ({"ada": {"1": "5"}, "sam2": {"1": "6"}}, [])
    assert [f"{work.submitted:%d %H:%M}" for work in intake.submissions.values()] == ["01 22:02", "02 08:15"]
