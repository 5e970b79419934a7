import pytest

from grader.output import writing


def contents(root):
    visible = (path for path in root.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(root).as_posix(): path.read_text() for path in visible}


def test_only_the_last_word_on_a_file_counts(tmp_path):
    with writing(tmp_path) as folder:
        folder.put("a/twice", "first")
        folder.put("a/twice", "second")
        folder.put("a/gone", "text")
        folder.withdraw("a/gone")
    assert contents(tmp_path) == {"a/twice": "second"}


def test_new_folders_join_those_that_a_person_made(tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/b/page").write_text("mine")
    (tmp_path / "a/notes").write_text("also mine")
    with writing(tmp_path) as folder:
        for name in "a/b/page", "a/c/d/page":
            folder.put(name, "ours")
    theirs = {"a/b/page.edited-1": "mine", "a/notes": "also mine"}
    assert contents(tmp_path) == {"a/b/page": "ours", "a/c/d/page": "ours", **theirs}


def test_a_run_that_fails_leaves_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError), writing(tmp_path) as folder:
        folder.put("a/page", "ours")
        raise ZeroDivisionError
    assert contents(tmp_path) == {}
