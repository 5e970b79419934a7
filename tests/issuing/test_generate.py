import json
import re
import subprocess
import sys
import time
import zipfile
from collections import Counter

import pytest
from classroom import Classroom, in_process


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def test_edits_after_issuing_change_no_number_and_a_corrected_key_changes_marks(room):
    room.edit("exercises/sum.yaml", "key: 2 * a", "key: 3 * a")
    room.generate()
    before, record = room.keys(), room.read("issued/hw.jsonl")
    a, b = map(int, re.search(r"Take (\d+) and (\d+)", room.read("out/students/ada/sheet.html")).groups())
    room.write("in/ada/answers.txt", f"1a: {a + b}\n1b: {2 * a}\n")
    room.grade()
    assert room.scores()["ada"] == 3

    room.edit("exercises/sum.yaml", "between(100, 999)", "between(1, 9)")
    room.edit("exercises/sum.yaml", "key: 3 * a", "key: 2 * a")
    room.enrol(["abe", "ada", "ben"])
    printed = room.generate().stdout
    assert "Added 1 student: abe" in printed
    assert "cleo" in printed
    assert room.read("issued/hw.jsonl").startswith(record)
    assert f"Take {a} and {b}" in room.read("out/students/ada/sheet.html")
    assert room.keys()["ben"]["1a"] == before["ben"]["1a"]
    assert int(room.keys()["abe"]["1a"]) <= 18
    assert "ada: 3 → 4 (1b 0 → 1)" in room.grade().stdout
    assert room.scores() == {"abe": None, "ada": 4, "ben": None}


@pytest.mark.parametrize(
    ("file", "old", "new", "says", "stops_grading"),
    [
        ("exercises/sum.yaml", "<< a >>", "<< a + 1000 >>", "sum.yaml:5", True),
        ("exercises/sum.yaml", "  first:", "  other:", "part 'first' is gone", True),
        ("hw.yaml", "[sum]", "[predict-sales]", "'sum' was issued", True),
        ("hw.yaml", "[sum]", "[sum, predict-sales]", "--reissue", False),
    ],
)
def test_an_edit_that_cannot_be_reconciled_is_named(room, file, old, new, says, stops_grading):
    room.generate()
    room.hand_in("ada")
    record = room.read("issued/hw.jsonl")
    room.edit(file, old, new)
    assert says in room.generate(status=2).stderr
    assert room.read("issued/hw.jsonl") == record
    assert (says in room.grade(status=2 * stops_grading).stderr) == stops_grading


def test_a_reissue_keeps_the_old_draw_and_what_was_filled_in(room):
    room.generate()
    old = room.keys()
    filled = room.read("out/students/ada/answers.txt").replace("1a: ", f"1a: {old['ada']['1a']}")
    room.write("out/students/ada/answers.txt", filled)
    room.write("out/students/ada/sheet.html", "my own notes")
    blank = room.read("out/students/ben/answers.txt")

    room.generate("--reissue", "ada", "ben")
    assert [room.keys()[id] == old[id] for id in old] == [False, False, True]
    assert room.read("out/students/ada/answers.txt") == filled
    assert room.read("out/students/ada/sheet.edited-1.html") == "my own notes"
    assert room.read("out/students/ben/answers.txt") != blank

    room.write("in/ada/answers.txt", filled)
    room.hand_in("ben")
    room.hand_in("cleo", sheet="0a0000")
    room.grade()
    assert room.scores() == {"ada": 3, "ben": 4, "cleo": None}
    assert sorted(room.attention()) == [("unknown-sheet", "cleo"), ("which-sheet", "ben")]


def test_a_worksheet_gives_a_zip_for_moodle_that_never_outlives_its_sheets(room):
    room.write("sheet.csv", "Identifier,Full name,Grade,Last modified (grade)\nParticipant 7,Ada Sample,,-\n")
    assert "nothing for ben, cleo" in room.generate("--worksheet", "sheet.csv").stdout
    with zipfile.ZipFile(path := room.folder / "out/staff/moodle-sheets.zip") as archive:
        sent = archive.read("Participant_7_assignfeedback_file/answers.txt").decode()
    assert sent == room.read("out/students/ada/answers.txt")
    room.generate("--reissue", "ada")
    assert not path.exists()


def test_a_late_joiner_is_not_asked_for_a_withdrawn_part(room):
    room.generate()
    room.write("hw.policy.yaml", "void: [sum/first]")
    room.enrol(["ada", "dev"])
    room.generate()
    assert re.findall(r"(?m)^(1\w):", room.read("out/students/dev/answers.txt")) == ["1a"]


def test_students_folders_hold_no_key_test_or_secret(room):
    room.write("hw.yaml", "exercises: [sum, fit-ols]")
    room.edit("exercises/sum.yaml", "key: a + b", "key: 7777 * a + b")
    room.generate()
    for student, keys in room.keys().items():
        paths = sorted((room.folder / "out/students" / student).iterdir())
        assert [path.name for path in paths] == [
            "answers.txt",
            "conftest.py",
            "public_tests.py",
            "sheet.html",
            "sheet.json",
            "solver.py",
        ]
        everything = "".join(path.read_text("utf-8") for path in paths)
        others = [f"{id.title()} Sample" for id in ("ada", "ben", "cleo") if id != student]
        assert not [word for word in (keys["1a"], "secret", "import reference", *others) if word in everything]


def test_no_variant_repeats_while_unused_ones_remain(room):
    room.write(
        "exercises/few.yaml",
        "title: t\nvariables: {a: 'between(1, 12)'}\nprompt: << a >>\nparts: {a: {type: number, ask: a}}",
    )
    room.write("hw.yaml", "exercises: [few]")
    for count in 7, 12, 15:
        room.enrol([f"s{n}" for n in range(count)])
        room.generate()
        assert len({keys["1"] for keys in room.keys().values()}) == min(count, 12)


def test_the_number_of_processes_changes_no_sheet(tmp_path, betahat):
    records = []
    for jobs, run in (1, in_process), (2, betahat):
        room = Classroom(tmp_path / str(jobs), run, [f"s{n}" for n in range(40)])
        room.edit("exercises/sum.yaml", "between(100, 999)", "between(1, 6)")
        room.generate("--jobs", jobs)
        records.append(room.read("issued/hw.jsonl"))
    assert records[0] == records[1]


def test_picks_are_scaled_to_equal_points(room):
    room.enrol([f"s{n}" for n in range(20)])
    room.write("hw.yaml", "exercises:\n- {use: predict-sales, points: 2.5}\n- {pick: 1, from: [sum, count-dummies]}")
    room.generate()
    picked = Counter(parts["2a"]["exercise"] for parts in json.loads(room.read("out/staff/keys.json")).values())
    assert picked.keys() == {"sum", "count-dummies"}
    for n in range(20):
        room.hand_in(f"s{n}")
    room.grade()
    assert {(entry["score"], entry["max_score"]) for entry in room.results()["students"].values()} == {(6.5, 6.5)}


def test_anonymous_versions_need_no_roster(room):
    (room.folder / "roster.csv").unlink()
    assert "--versions" in room.generate(status=2).stderr
    room.generate("--versions", 2)
    room.hand_in("v002")
    room.grade()
    assert room.scores() == {"v001": None, "v002": 4}


def test_odd_ids_and_names_stay_text_and_inside_the_folder(room):
    room.write("roster.csv", 'id,name\n../../evil,<script>x</script>\n007,"=SUM(1,2)"\n')
    room.generate()
    assert len(list((room.folder / "out/students").iterdir())) == 2
    assert not list(room.folder.glob("**/evil"))
    room.hand_in("007", q1a="<img src=x>")
    room.grade()
    assert room.rows()["007"]["name"] == "'=SUM(1,2)"
    assert not any(re.search("<script>x|<img src=x", page.read_text("utf-8")) for page in room.folder.glob("**/*.html"))


@pytest.mark.parametrize(("issued", "later"), [("007", "7"), ("ada", "Ada")])
def test_an_id_that_a_spreadsheet_respelt_gets_no_new_numbers(room, issued, later):
    room.enrol([issued, "ben"])
    room.generate()
    room.hand_in(issued)
    room.enrol([later, "ben"])
    assert f"issued to '{issued}'" in room.generate(status=2).stderr
    assert f"issued to '{issued}'" in room.grade(status=2).stderr


def test_a_missing_secret_is_an_error(room):
    (room.folder / ".betahat/secret").unlink()
    assert "BETAHAT_SECRET" in room.generate(status=2).stderr
    room.generate(env={"BETAHAT_SECRET": "from the environment"})


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("exercises:\n  - sum\n  - predict-sale", "hw.yaml:3: there is no exercise 'predict-sale'. Did you mean"),
        ("exercises: [sum]\ndue: 01/02/2027", "hw.yaml:2: '01/02/2027' could be"),
        ("exercises: [sum]\ndeu: 2027-02-01", "hw.yaml:2: there is no field 'deu' here. Did you mean 'due'"),
        ("exercises:\n  - {pick: 3, from: [sum, predict-sales]}", "hw.yaml:2"),
        ("exercises: [fit-ols, fit-ols]", "solver.py"),
        ("title: Empty", "needs the field 'exercises'"),
    ],
)
def test_a_faulty_assignment_is_explained(room, text, says):
    room.write("hw.yaml", text)
    assert says in room.generate(status=2).stderr


def test_a_damaged_or_newer_record_is_never_overwritten(room):
    room.generate()
    good = room.read("issued/hw.jsonl")
    for text, says in (good + "<<<<<<< HEAD\n", "hw.jsonl:4"), (good.replace('"format":2', '"format":3'), "newer"):
        room.write("issued/hw.jsonl", text)
        assert says in room.generate(status=2).stderr
        assert room.read("issued/hw.jsonl") == text


STAGE = ".betahat-staged/files"


def start(room, *args):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, "-P", "-m", "grader", *args], cwd=room.folder, **quiet)


def kill_once_it_writes(process, folder):
    while process.poll() is None and not folder.exists():
        time.sleep(0.002)
    process.kill()
    process.wait()


def test_killing_a_run_or_running_two_at_once_loses_nothing(room):
    ids = [f"s{n}" for n in range(120)]
    room.enrol(ids)
    kill_once_it_writes(
        start(room, "generate", "hw", "--out", "out", "--jobs", "2"), room.folder / f"out/{STAGE}/students"
    )
    runs = [start(room, "generate", "hw", "--out", "out") for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert [json.loads(line)["student"] for line in room.read("issued/hw.jsonl").splitlines()] == ids
    assert sorted(page.parent.name for page in room.folder.glob("out/students/*/sheet.html")) == sorted(ids)

    for student, keys in room.keys().items():
        room.write(f"in/{student}/answers.txt", f"1a: {keys['1a']}")
    grading = start(room, "grade", "hw", "in", "--out", "res", "--jobs", "2")
    kill_once_it_writes(grading, room.folder / f"res/{STAGE}/feedback")
    runs = [start(room, "grade", "hw", "in", "--out", "res") for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert room.scores() == dict.fromkeys(ids, 3)
    assert not list(room.folder.glob("**/*.edited-*"))
