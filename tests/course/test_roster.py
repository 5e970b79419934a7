"""All students here are made up."""

import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.roster import folder_name, read_roster
from grader.errors import UserError

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW1 (123)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lovelace, Ada",1001,00123,ada@example.edu,Stats 1,
"Núñez, José",1002,,jn4,Stats 1,
"Student, Test",1999,,9d0a1c,Stats 1,
"""
MOODLE = """\
First name,Surname,ID number,Institution,Department,Email address
Ada,Lovelace,00123,,,ada@example.edu
José,Núñez,,,,jose@example.edu
"""


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return run


def rows(roster):
    return [(student.id, student.name, student.email) for student in roster.students]


@pytest.mark.parametrize(
    "text",
    [
        "id,name,email\n007,José Núñez,j@example.edu\n",
        "Class list\n\nE-mail;Student ID;Full Name\r\nj@example.edu; 007 ;José  Núñez\r\n;;\r\n",
        "Last name\tFirst name\tstudent_number\tEmail\nNúñez\tJosé\t007\tj@example.edu",
        "id,name,email\n007.0,José Núñez,j@example.edu\nTotal,1,\n```\n",
        "student,name,email\n007,José Núñez,j@example.edu\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_as_saved(read, text, encoding):
    assert rows(read(text, encoding)) == [("007", "José Núñez", "j@example.edu")]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("id", "name"), (20270001, "Ada"), ("007", "Bob")]:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert rows(read_roster(tmp_path / "roster.xlsx")) == [("20270001", "Ada", ""), ("007", "Bob", "")]


def test_canvas(read):
    roster = read(CANVAS)
    assert (roster.kind, roster.header[-1]) == ("canvas", "HW1 (123)")
    assert rows(roster) == [("1001", "Ada Lovelace", "ada@example.edu"), ("1002", "José Núñez", "")]
    assert list(roster.students[0].columns.items()) == [
        ("Student", "Lovelace, Ada"),
        ("ID", "1001"),
        ("SIS User ID", "00123"),
        ("SIS Login ID", "ada@example.edu"),
        ("Section", "Stats 1"),
    ]


def test_canvas_ids_do_not_depend_on_who_exports(read):
    assert rows(read('Student,ID,Section\n"Lovelace, Ada",1001,Stats 1\n')) == [("1001", "Ada Lovelace", "")]


def test_moodle_ids_do_not_depend_on_the_other_rows(read):
    roster = read(MOODLE)
    assert roster.kind == "moodle"
    assert [student.id for student in roster.students] == ["00123", "jose@example.edu"]
    assert roster.students[0].columns == {"ID number": "00123", "Email address": "ada@example.edu"}
    assert read(MOODLE.rsplit("José", 1)[0]).students == roster.students[:1]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("id,name\nada,A\nbob,B\nada,C\n", 4, "also on line 2"),
        ("id,name\nada,A\nAda,B\n", 3, "letter case"),
        ("id,name,email\nada,A,\n,Bob,b@example.edu\n", 3, "Bob has no id"),
        ("id,name\n2.02701E+11,A\n", 2, "rounded"),
        ("ada,Ada Lovelace\nbob,Bob Stone\n", 1, "id,name,email"),
        ("id,name,ID\n1,A,2\n", 1, "2 columns"),
        ("id,name\n", None, "no students"),
    ],
)
def test_faults_name_their_line(read, text, line, words):
    with pytest.raises(UserError, match=words) as caught:
        read(text)
    assert caught.value.place.line == line


@pytest.mark.parametrize("id", ["ada", "007", "a.b-c_d", "ada@example.edu"])
def test_an_ordinary_id_is_its_own_folder(id):
    assert folder_name(id) == id


@given(st.lists(st.text(min_size=1) | st.sampled_from(["..", "a/b", "a\\b", "C:", "nul", "CON.txt", "a.", "a" * 300])))
def test_folder_names_are_safe_and_distinct(ids):
    folders = [folder_name(id) for id in {id.casefold() for id in ids}]
    assert len({folder.lower() for folder in folders}) == len(folders)
    for folder in folders:
        assert re.fullmatch(r"\w[\w.@+-]{0,99}", folder, re.ASCII)
        assert not folder.endswith(".")
        assert folder.split(".")[0] not in ("nul", "con")


@pytest.mark.parametrize("sortable", ["King, Jr., Martin", "King, Martin, Jr."])
def test_a_suffix_stays_after_the_family_name(read, sortable):
    assert read(f'Student,ID,Section\n"{sortable}",1,A\n').students[0].name == "Martin King, Jr."


@pytest.mark.parametrize(
    "header",
    [
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse",
        "Prénom,Nom,Numéro d'identification,Adresse de courriel",
        "Nombre,Apellido(s),Número de ID,Dirección de correo",
        "Nome,Cognome,Codice identificativo,Indirizzo email",
        "Nome,Apelido,Número de identificação (ID),E-mail",
        "Voornaam,Achternaam,Nummer (ID),E-mailadres",
        "Nom,Cognoms,Número ID,Adreça electrònica",
        "Förnamn,Efternamn,ID nummer,E-postadress",
    ],
)
def test_moodle_in_other_languages(read, header):
    roster = read(f"{header}\nAda,Lovelace,007,a@example.edu\nBo,Stone,,b@example.edu\n")
    assert rows(roster) == [("007", "Ada Lovelace", "a@example.edu"), ("b@example.edu", "Bo Stone", "b@example.edu")]


def test_every_tab_of_a_workbook_lists_students(tmp_path):
    book = openpyxl.Workbook()
    for tab in [("id", "name"), ("ada", "Ada")], [("Notes",)], [("name", "id"), ("Bob", "bob"), ("Ada", "ada")]:
        sheet = book.create_sheet()
        for row in tab:
            sheet.append(row)
    book.save(path := tmp_path / "roster.xlsx")
    assert rows(read_roster(path)) == [("ada", "Ada", ""), ("bob", "Bob", "")]
    for cell, words in ("Eve", "earlier tab"), ("=A2", "no stored value"):
        sheet["A3"] = cell
        book.save(path)
        with pytest.raises(UserError, match=words):
            read_roster(path)


def test_an_anonymous_assignments_worksheet_gives_plain_names(tmp_path):
    header = "Identifier,Full name,Email address,Grade,Last modified (grade)"
    (tmp_path / "roster.csv").write_text(
        f"{header}\nParticipant 7,Participant 7 (Ada (Addy) Sample),ada@example.org,,-"
    )
    assert read_roster(tmp_path / "roster.csv").students[0].name == "Ada (Addy) Sample"
