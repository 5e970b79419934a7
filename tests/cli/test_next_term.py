import pytest
from classroom import SUM, Classroom, in_process


@pytest.fixture
def old(tmp_path):
    room = Classroom(tmp_path / "old", assignment="due: 2020-02-01 17:00\nexercises: [sum, more/rows.yaml]")
    room.write(
        "more/rows.yaml",
        "title: R\ndata: {rows: ../data/rows.csv}\nprompt: P\nparts: {n: {type: number, ask: A, key: len(rows)}}",
    )
    room.write("data/rows.csv", "x\n1\n2\n")
    room.write("data/marks.csv", "id,score\nada,1\n")
    room.write("exercises/drafts/spare.yml", SUM)
    room.write("exams/final.yaml", "exercises: [predict-sales]")
    room.write("staff.csv", "id,name,email,role\nzoe,Zoe Sample,zoe@example.org,instructor\n")
    room.generate()
    room.hand_in("ada", source="submissions/hw")
    room.write("submissions/hw/ada/notes.yaml", "exercises: [done by ada]")
    room.write("hw.policy.yaml", "excused: [ben]")
    room.grade(sources=())
    return room


def test_a_new_term_has_the_teaching_and_nothing_about_students(old, tmp_path):
    said = in_process("init", "new", "--from", "old", cwd=tmp_path).output
    new = tmp_path / "new"
    copied = {path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file()}
    same = {
        "course.yaml",
        "hw.yaml",
        "exams/final.yaml",
        "exercises/sum.yaml",
        "exercises/drafts/spare.yml",
        "more/rows.yaml",
        "data/rows.csv",
    }
    assert copied == {*same, ".gitignore", ".betahat/.gitignore", ".betahat/secret"}
    assert all((new / name).read_text() == old.read(name) for name in same)
    assert (new / ".betahat/secret").read_text() != old.read(".betahat/secret")
    assert "new/hw.yaml:1: due: 2020-02-01 17:00" in said and "new/roster.csv" in said and "new/staff.csv" in said

    (new / "roster.csv").write_text("id,name\nada,Another Ada\n")
    in_process("generate", "hw.yaml", "--out", "out", cwd=new)
    assert (new / "out/students/ada/answers.txt").read_text() != old.read("out/students/ada/answers.txt")


def test_a_faulty_assignment_is_copied_and_named(tmp_path):
    Classroom(tmp_path / "old", assignment="exercises: [gone]")
    assert "there is no exercise 'gone'" in in_process("init", "new", "--from", "old", cwd=tmp_path).output
    assert (tmp_path / "new/hw.yaml").is_file()


@pytest.mark.parametrize(("new", "source", "message"), [("old", "old", "is not empty"), ("new", "old/exercises", "is not a course"), ("new", "none", "does not exist")])  # fmt: skip
def test_nothing_is_written_on_a_refusal(tmp_path, new, source, message):
    Classroom(tmp_path / "old")
    before = set(tmp_path.rglob("*"))
    assert message in in_process("init", new, "--from", source, cwd=tmp_path, status=2).output
    assert set(tmp_path.rglob("*")) == before
