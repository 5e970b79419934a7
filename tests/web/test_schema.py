"""The database of 0.1.0 is migrated by the server, and left alone by `grade`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from classroom import in_process

from grader.submissions.database import Database

STORED = Path(__file__).parents[1] / "stored/web-0.1.0"


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        tables = "settings", "links", "starts", "drafts", "submissions", "code_results"
        rows = {table: database.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
        return database.execute("PRAGMA user_version").fetchone()[0], rows


def test_the_migration_keeps_every_row(tmp_path):
    path = Path(shutil.copy(STORED / "web.sqlite3", tmp_path))
    version, rows = contents(path)
    assert version == 1
    assert rows["drafts"]
    for _ in range(2):
        with closing(Database(path)) as database:
            database.save_practice("ada", "sums", "right")
            assert database.practice("ada") == {"sums": "right"}
    assert contents(path) == (2, rows)


def test_grading_a_backup_does_not_alter_it(tmp_path):
    course = shutil.copytree(STORED, tmp_path / "course")
    (course / ".betahat").mkdir()
    (course / ".betahat/secret").write_text("a secret for tests only\n")
    (backups := tmp_path / "back ups #1?").mkdir()
    backup = (course / "web.sqlite3").rename(backups / "monday.sqlite3")
    before = (course / "results/quiz/results.json").read_text().count('"graded"')
    in_process("grade", "quiz", backup, cwd=course)
    assert (course / "results/quiz/results.json").read_text().count('"graded"') == before > 0
    assert list(backups.iterdir()) == [backup]
    assert backup.read_bytes() == (STORED / "web.sqlite3").read_bytes()
