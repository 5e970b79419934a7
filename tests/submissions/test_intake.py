import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from submissions.intake_samples import WORD, answers, archive, folder, items, take, zipped

from grader.course.roster import Student, folder_name
from grader.errors import UserError
from grader.submissions.merging import merge
from grader.submissions.records import Submission

FIVE, SIX = {"1": "5"}, {"1": "6"}
SOLVER = ("solver.py",)


@pytest.fixture
def subs(tmp_path):
    return lambda files, name="subs": folder(tmp_path / name, files)


@pytest.mark.parametrize(
    "files",
    [
        {"ada/answers.txt": "1: 5"},
        {"ADA/answers (1).txt": "1: 5"},
        {"ada/Answers.txt.txt": "1: 5".encode("utf-16")},
        {"ada/hw1/final/answers": "\ufeff1: 5\r\n"},
        {"ada/hw1.txt": "1: 5", "ada/README.md": "1. Clone this."},
        {"ada/answers.txt": "1:\n2a:", "ada/answers (2).txt": "1: 5"},
        {"ada/answers.txt": "1: 5", "ada/answers - Copy.txt": "# again\n1) 5"},
        {"ada/answers.txt": "student: Ada\nassignment: HW 1\n1: 5", "ada/sheet (1).html": "", "ada/sales.csv": ""},
        {"ada/hw1.zip": zipped({"hw1/answers.txt": "1: 5", "__MACOSX/hw1/._answers.txt": "\0"}), ".DS_Store": ""},
        {"ada.zip": zipped({"inner.zip": zipped({"answers.txt": "1: 5"})})},
        {"section 1/Lovelace, Ada/answers.txt": "1: 5"},
        {"ada@example.edu/answers.txt": "1: 5"},
        {"hw1-ada/answers.txt": "1: 5", "hw1-ada/.git/HEAD": "x"},
        {"ada_answers.txt": "1: 5"},
        {"answers (3).txt": "student: ada\n1: 5"},
        {"upload.zip": zipped({"x/answers.txt": "student: ada\n1: 5"})},
    ],
    ids=lambda files: "+".join(files),
)
@pytest.mark.parametrize("as_zip", [False, True])
def test_ways_to_hand_in(subs, tmp_path, files, as_zip):
    intake = take(archive(tmp_path / "subs.zip", files) if as_zip else subs(files))
    assert (answers(intake), items(intake)) == ({"ada": FIVE}, [])


@pytest.mark.parametrize("source", ["ada", "ada/answers.txt", "repo", "repo/answers.txt"])
def test_one_students_folder_or_file(subs, source):
    root = subs({"ada/answers.txt": "1: 5"} if "ada" in source else {"repo/answers.txt": "student: ada\n1: 5"})
    assert answers(take(root / source)) == {"ada": FIVE}


def test_one_students_files_named_one_by_one(subs):
    root = subs({"answers.txt": "student: ada\n1: 5", "solver.py": "x"})
    work = take(root / "answers.txt", root / "solver.py", code=SOLVER).submissions["ada"]
    assert (work.answers, work.files) == (FIVE, {"solver.py": b"x"})


def test_the_same_file_name_in_each_students_folder(subs):
    root = subs({"ada/answers.txt": "1: 5", "007/answers.txt": "1: 6"})
    assert answers(take(*root.glob("*/answers.txt"))) == {"ada": FIVE, "007": SIX}


def test_an_odd_id_is_found_by_its_folder_name(subs):
    root = subs({f"{folder_name('../a b')}/answers.txt": "student: ../a b\n1: 5"})
    assert answers(take(root, roster=[Student("../a b")])) == {"../a b": FIVE}


def test_a_copy_number_is_not_an_id(subs):
    intake = take(subs({"answers-1.txt": "1: 5", "2/answers.txt": "1: 6"}), roster=[Student("1"), Student("2")])
    assert (answers(intake), items(intake)) == ({"2": SIX}, [("unmatched", None, "subs/answers-1.txt")])


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (["solver-1.py"], ["solver.py"]),
        (["src/Solver (2).py", "test_solver.py"], ["solver.py"]),
        (["solver.py.txt"], ["solver.py"]),
        (["ada_solver.py"], ["solver.py"]),
        (["Solver-2.ipynb"], ["solver.ipynb"]),
        (["solver.txt"], ["solver.py"]),
    ],
)
def test_code_gets_its_expected_name(subs, sent, expected):
    intake = take(subs({f"ada/{name}": name for name in sent}), code=SOLVER)
    assert intake.submissions["ada"].files == {name: text.encode() for name, text in zip(expected, sent, strict=False)}
    assert items(intake) == []


def test_helpers_come_along_and_one_that_nothing_imports_is_reported(subs):
    files = {"solver.py": "from Algebra import solve", "Algebra-1.py": "", "solver_final.py": "", "solver_2-1.py": "x"}
    intake = take(subs(files, "ada"), code=("solver.py", "solver_2.py"))
    assert set(intake.submissions["ada"].files) == {"solver.py", "solver_2.py", "Algebra.py", "solver_final.py"}
    assert items(intake) == [("unused-file", "ada", "ada/solver_final.py")]


@pytest.mark.parametrize(
    "name", ["hw1_2027_02_01_final", "hw1_20270201_1700_final", "gradebook_ST_27_1_HW1", "STAT_101_2027_A-hw1"]
)
def test_a_dated_name_is_not_taken_for_canvas(tmp_path, name):
    assert answers(take(archive(tmp_path / f"{name}.zip", {f"{name}/ada/answers.txt": "1: 5"}))) == {"ada": FIVE}


@pytest.mark.parametrize(
    ("files", "kind", "file"),
    [
        ({"answers.txt": "1: 5", "answers (1).txt": "1: 6"}, "conflict", "answers (1).txt"),
        ({"answers.txt": "1: 5", "new.txt": "student: ada\n1: 6"}, "conflict", "answers.txt"),
        ({"answers.txt": "1: 5", "solver.py": "a", "solver-1.py": "b"}, "conflict", "solver-1.py"),
        ({"answers.txt": "student: zed\n1: 5"}, "wrong-student", "answers.txt"),
        ({"answers.txt": "student: ada\nstudent: 007\n1: 5"}, "wrong-student", "answers.txt"),
        ({"answers.txt": "assignment: hw2\n1: 5"}, "wrong-assignment", "answers.txt"),
        ({"answers.txt": "assignment: hw2\n7: 5"}, "unreadable-file", "answers.txt"),
        ({"answers.txt": "sheet: a\nsheet: b\n1: 5"}, "two-sheets", "answers.txt"),
        ({"answers.docx": WORD, "solver.py": "x"}, "unreadable-file", "answers.docx"),
        ({"answers.txt": "{\\rtf1 1: 5}"}, "unreadable-file", "answers.txt"),
        ({"answers.txt": "5\n6\n7"}, "unreadable-file", "answers.txt"),
        ({"sheet.pdf": "%PDF with notes"}, "unreadable-file", "sheet.pdf"),
        ({"answers.txt": "1: 5", "hw1.py": "x"}, "misnamed", "hw1.py"),
        ({"answers.txt": "1: 5", "solver_tools.py": "x"}, "misnamed", "solver_tools.py"),
        ({"answers.txt": "1: 5", "solver.docx": WORD}, "unreadable-file", "solver.docx"),
        ({"answers.txt": "1: 5", "work.rar": "Rar!"}, "unreadable-file", "work.rar"),
    ],
)
def test_doubtful_work_is_held_until_staff_settle_it(subs, files, kind, file):
    root = subs({"007/answers.txt": "1: 6"} | {f"ada/{name}": content for name, content in files.items()})
    intake = take(root, code=SOLVER)
    assert (answers(intake), items(intake)) == ({"ada": "held", "007": SIX}, [(kind, "ada", f"subs/ada/{file}")])
    assert f"subs/ada/{file}" in intake.attention[0].message
    settled = take(root, code=SOLVER, ignore=[f"subs/ada/{file}"])
    assert "held" not in answers(settled).values()
    assert items(settled) == []


@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"answers.txt": "1: 5", "workings.pdf": "%PDF"}, "unused-file"),
        ({"answers.txt": "1: 5", "notes.txt": "1. ask about this"}, "unused-file"),
        ({"answers.txt": "1: 5\nThanks!"}, "unread-lines"),
        ({"answers.txt": "1: 5\n2a: 3\n2a: 4"}, "unread-lines"),
    ],
)
def test_what_is_left_over_is_reported_and_the_rest_graded(subs, files, kind):
    intake = take(subs(files, "ada"))
    assert (answers(intake), [item.kind for item in intake.attention]) == ({"ada": FIVE}, [kind])


def test_a_label_answered_in_two_ways_is_unclear(subs):
    assert list(take(subs({"ada/answers.txt": "2a: 3\n2a: 4"})).submissions["ada"].unclear) == ["2a"]


def test_code_sent_with_a_blank_answers_file_keeps_its_sheet(subs):
    root = subs({"ada/answers.txt": "sheet: 7f3a9c\n1:", "ada/solver.py": "x"})
    assert take(root, code=SOLVER).submissions["ada"].sheet == "7f3a9c"


def test_a_blank_file_is_a_submission_and_an_empty_folder_is_none(subs):
    root = subs({"ada/answers.txt": "student: ada\n1:\n", "007/.DS_Store": ""})
    assert (answers(take(root)), items(take(root))) == ({"ada": {}}, [("blank", "ada", "subs/ada/answers.txt")])


@pytest.mark.parametrize("one_by_one", [False, True])
def test_a_strangers_copy_does_not_replace_a_students_work(subs, one_by_one):
    root = subs({"ada/answers.txt": "1: 5", "zed/answers.txt": "student: ada\n1: 6"})
    intake = take(*sorted(root.iterdir())) if one_by_one else take(root)
    assert intake.submissions["ada"].answers == FIVE
    assert [item.kind for item in intake.attention] == ["unmatched"]


def test_the_line_that_an_item_offers_settles_it(subs):
    root = subs({'it\'s #1: "mine"/answers.txt': "1: 5", "007/hw1.py": "x"})
    offers = [item.message.split("`")[1].replace(": ID", ": ada") for item in take(root, code=SOLVER).attention]
    assign = {name: who for offer in offers for name, who in yaml.safe_load(offer)["assign"].items()}
    intake = take(root, code=SOLVER, assign=assign)
    assert (answers(intake), items(intake)) == ({"ada": FIVE, "007": {}}, [])
    assert intake.submissions["007"].files == {"solver.py": b"x"}


@pytest.mark.parametrize("owner", ["ada", "007"])
def test_assigning_a_file_overrules_its_folder_and_its_first_line(subs, owner):
    root = subs({"ada/answers.txt": "student: 007\n1: 5"})
    assert answers(take(root)) == {"ada": "held", "007": "held"}
    assert answers(take(root, assign={"ada/answers.txt": owner})) == {owner: FIVE}


def test_assigning_to_nobody_is_an_error(subs):
    with pytest.raises(UserError, match="Did you mean 'ada'"):
        take(subs({"x/answers.txt": "1: 5"}), assign={"subs/x": "adda"})


def test_an_items_id_follows_the_content_and_not_the_place(subs, tmp_path, monkeypatch):
    root = subs({"ada/answers.docx": WORD, "zed/answers.txt": "1: 5"})
    before = [item.id for item in take(root).attention]
    monkeypatch.chdir(shutil.copytree(root, tmp_path / "elsewhere" / "subs"))
    assert [item.id for item in take(Path()).attention] == before
    subs({"ada/answers.docx": WORD + b"!", "zed/answers.txt": "1: 6"})
    assert not {item.id for item in take(root).attention} & set(before)


def test_the_later_source_counts_file_by_file(subs):
    first = subs({"ada/answers.txt": "1: 5", "ada/solver.py": "old", "007/answers.docx": WORD}, "first")
    second = subs({"ada/answers.txt": "1: 6", "007/answers.txt": "1: 6"}, "second")
    intake = take(first, second, code=SOLVER)
    assert (answers(intake), items(intake)) == ({"ada": SIX, "007": SIX}, [])
    assert intake.submissions["ada"].files == {"solver.py": b"old"}
    assert answers(take(second, first, code=SOLVER)) == {"ada": FIVE, "007": "held"}


def test_answers_that_a_later_file_leaves_out_are_reported(subs):
    intake = take(subs({"ada/answers.txt": "1: 5\n2a: 7"}, "first"), subs({"ada/answers.txt": "1: 6"}, "second"))
    assert answers(intake) == {"ada": SIX}
    assert "2a: '7'" in intake.attention[0].message


def test_merging_keeps_the_lateness_of_what_counts():
    monday, friday = datetime(2027, 2, 1, tzinfo=UTC), datetime(2027, 2, 5, tzinfo=UTC)
    late = Submission("ada", FIVE, "aaa", {"solver.py": b"old"}, friday, late=True)
    some = merge(late, Submission("ada", SIX, submitted=monday))
    assert (some.answers, some.sheet, some.submitted, some.late) == (SIX, None, friday, True)
    whole = merge(late, Submission("ada", SIX, files={"solver.ipynb": b"new"}, submitted=monday))
    assert (whole.files, whole.submitted, whole.late) == ({"solver.ipynb": b"new"}, monday, False)
    on_time = Submission("ada", FIVE, submitted=monday)
    assert merge(on_time, Submission("ada", submitted=friday, late=True)) == on_time


@pytest.mark.parametrize(
    ("name", "words"), [("missing", "no such"), ("all.tar.gz", "not a kind of source"), ("all.zip", "zip file")]
)
def test_a_bad_source_is_an_error(subs, name, words):
    with pytest.raises(UserError, match=words):
        take(subs({"all.tar.gz": "x", "all.zip": "x"}) / name)


PATHS = st.tuples(
    st.sampled_from(["", "ada/", "ada/old/", "zed/", "hw1/007/", "Sam Lee_4_assignsubmission_file/", "lee_LATE_1_2_"]),
    st.sampled_from(["answers.txt", "answers-1.txt", "x.txt", "x.pdf", "x.zip", "solver.py", "solver.ipynb", "x.py"]),
).map("".join)


@given(paths=st.lists(PATHS, min_size=1, max_size=7, unique=True), heading=st.sampled_from(["", "student: ada\n"]))
def test_every_file_is_used_or_reported(tmp_path_factory, paths, heading):
    files = {path: f"{heading}1: {number}" for number, path in enumerate(paths)}
    intake = take(archive(tmp_path_factory.mktemp("zip") / "all.zip", files), code=SOLVER)
    used = {origin for work in intake.submissions.values() for origin in work.origins}
    for name in (f"all.zip/{path}" for path in paths):
        assert name in used or any(name in i.message or name.startswith(f"{i.file}/") for i in intake.attention)
