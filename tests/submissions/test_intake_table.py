from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from submissions.intake_samples import CLASS, answers, folder, items, take

from grader.course.people import People
from grader.course.time_columns import read_times
from grader.errors import UserError


@pytest.fixture
def table(tmp_path):
    return lambda text: folder(tmp_path, {"form.csv": text}) / "form.csv"


@pytest.mark.parametrize(
    "text",
    [
        "id,1,2a,2b\n007,5,[1 2],\n",
        "Timestamp,id,1.0,２ａ\n2027-02-01,7.0,5,[1 2]\n```,,,\n",
        "Homework 1\n\nStudent ID;Q1;Q_2A;2 (b)\n7;5;[1 2];\n",
        "Email Address,Score,1. How many?,2a - Write X'X,2a - Write X'X [Score]\nJOSE@example.edu,0 / 4,5,[1 2],0\n",
        "What is your name?,Question 1,Question 2a\njose nunez,5,[1 2]\n",
        "ID,Start time,Completion time,Email,Name,1,2a\n7,,2/13/27 9:00:00,jose@example.edu,José Núñez,5,[1 2]\n",
    ],
)
def test_ways_to_head_the_columns(table, text):
    intake = take(table(text))
    assert (answers(intake), items(intake)) == ({"007": {"1": "5", "2a": "[1 2]"}}, [])


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Timestamp", "id", 1, "2a"])
    book.active.append([datetime(2027, 2, 1, 9, 30), 7, 0.25, "1 2\n3 4"])
    book.save(tmp_path / "form.xlsx")
    work = take(tmp_path / "form.xlsx").submissions["007"]
    assert (work.answers, work.submitted) == ({"1": "0.25", "2a": "1 2\n3 4"}, datetime(2027, 2, 1, 9, 30, tzinfo=UTC))


def test_the_latest_row_counts_wherever_it_stands(table):
    text = "Timestamp,Username,1\n01/03/2027 9:00,ada@example.edu,5\n13/02/2027 9:00,ada@example.edu,4\n"
    work = take(table(text)).submissions["ada"]
    assert (work.answers, work.submitted) == ({"1": "5"}, datetime(2027, 3, 1, 9, tzinfo=UTC))


def test_differing_rows_with_no_time_are_held_and_stay_settled_when_sorted(table):
    intake = take(table("id,1\nada,4\nada,5\n"))
    assert (answers(intake), intake.attention[0].kind) == ({"ada": "held"}, "conflict")
    settled = take(table("id,1\nada,5\nada,4\n"), ignore=[intake.attention[0].file])
    assert answers(settled) == {"ada": {"1": "5"}}


@pytest.mark.parametrize(
    ("text", "kind", "held"),
    [
        ("id,1\nzed,5\n", "unmatched", []),
        ("id,name,1\nadda,Ada Lovelace,5\n", "unmatched", ["ada"]),
        ("name,1\nSam Lee,5\n", "ambiguous", ["sam1", "sam2"]),
        ("id,email,1\nada,jose@example.edu,5\n", "ambiguous", ["ada", "007"]),
        ("id,assignment,1\nada,hw2,5\n", "wrong-assignment", ["ada"]),
    ],
)
def test_a_doubtful_row_waits_to_be_assigned(table, text, kind, held):
    intake = take(table(text))
    (item,) = intake.attention
    assert (item.kind, answers(intake)) == (kind, dict.fromkeys(held, "held"))
    assert "line 2" in item.message
    assert answers(take(table(text), assign={item.file: "ada"})) == {"ada": {"1": "5"}}


def test_a_column_that_is_not_read_is_reported(table):
    intake = take(table("id,1,Slope,Notes\nada,5,3,\n"))
    assert items(intake) == [("unread-columns", None, "form.csv")]
    assert "'Slope'." in intake.attention[0].message


def test_a_row_with_no_answers_is_reported(table):
    intake = take(table("id,1\nada,\n"))
    assert (answers(intake), [item.kind for item in intake.attention]) == ({"ada": {}}, ["blank"])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("id,name,email\nada,Ada,\n", 1, "not a table of answers"),
        ("id,2a,Q2a\nada,1,2\n", 1, "both answer 2a"),
        ("Timestamp,id,1\n31/02/2027 9:00,ada,5\n", 2, "cannot be read as a date"),
    ],
)
def test_faults_name_their_line(table, text, line, words):
    with pytest.raises(UserError, match=words) as caught:
        take(table(text))
    assert caught.value.place.line == line


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    book.active.append(["Read the other tabs."])
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(path / "form.xlsx")
    return path / "form.xlsx"


def test_every_tab_is_read(tmp_path):
    tabs = {"A": [("id", "1"), ("ada", 5)], "Class": [("id", "name"), ("sam1", "")], "B": [("2a", "email"), (6, "zed")]}
    intake = take(workbook(tmp_path, **tabs, C=[("2a", "email"), (7, "jose@example.edu")]))
    assert answers(intake) == {"ada": {"1": "5"}, "007": {"2a": "7"}}
    assert "tab B, line 2" in intake.attention[0].message


def test_a_formula_with_no_stored_value_is_never_a_blank(tmp_path):
    intake = take(workbook(tmp_path, A=[("id", "1", "2a"), ("ada", 3, "=7/5"), ("007", 3, "=B3*2")]))
    assert answers(intake) == {"ada": {"1": "3", "2a": "7/5"}, "007": "held"}
    assert intake.attention[0].kind == "uncomputed-formula"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Submitted,Time", "2027-02-01,16:40"),
        ("Time,Date", "4:40 PM,1 Feb 2027"),
        ("Date submitted,Time submitted", "2027-02-01 00:00:00,16:40:00"),
        ("Submitted,Time", "2027-02-01 16:40,12 min"),
        ("Date,Time", "2027-02-01,2027-02-01 16:40"),
        ("Zeitstempel", "1. Februar 2027 16:40"),
    ],
)
def test_a_time_is_the_same_in_a_table_of_answers_and_of_times(table, headings, cells):
    path, moment = table(f"id,{headings},1\nada,{cells},5\n"), datetime(2027, 2, 1, 16, 40, tzinfo=UTC)
    assert (take(path).submissions["ada"].submitted, items(take(path))) == (moment, [])
    assert read_times(path, People(CLASS), ZoneInfo("UTC"), None) == {"ada": moment}


def test_a_tab_for_each_question(tmp_path):
    first = [("id", "Timestamp", "1"), ("ada", "2027-02-01 9:00", 4), ("ada", "2027-02-01 10:00", 5)]
    intake = take(workbook(tmp_path, A=first, B=[("id", "Timestamp", "2a"), ("ada", "2027-02-02 8:00", 6)]))
    assert (answers(intake), items(intake)) == ({"ada": {"1": "5", "2a": "6"}}, [])
    assert intake.submissions["ada"].submitted == datetime(2027, 2, 2, 8, tzinfo=UTC)


def test_a_tab_of_rows_with_no_headings_is_reported(tmp_path):
    (item,) = take(workbook(tmp_path, A=[("id", "1"), ("ada", 5)], B=[("sam1", 6)])).attention
    assert "'B'" in item.message and "sam1" in item.message
