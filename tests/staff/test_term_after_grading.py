"""The term's grades when staff decide something after `grade` has run."""

from io import BytesIO

from rulebook.world import PAST
from staff.office import HW, INES, zipped


def totals(office):
    """Each student's total in the file, and on the staff's page."""
    office.run("gradebook")
    tables = office.read("results/gradebook.csv"), office.get(INES, "/staff/gradebook.csv").text
    return [[line.rpartition(",")[2] for line in table.splitlines()[1:]] for table in tables]


def graded(make_office):
    """Ada has 75% in a source that only `grade` was given, and Ben has handed in nothing."""
    office = make_office(f"due: {PAST}", ["ada", "ben"], "[sum]")
    office.hand_in("ada", q1b="1")
    office.run("grade", "hw", "in")
    assert totals(office) == [["75", "0"]] * 2
    return office


def test_an_excuse_leaves_graded_work_out(make_office):
    office = graded(make_office)
    office.about("ada").press("Excuse")
    assert totals(office) == [["", "0"]] * 2


def test_work_that_is_uploaded_afterwards_is_not_called_missing(make_office):
    office = graded(make_office)
    work = zipped({"ben/answers.txt": f"1b: {office.keys()['ben']['1b']}"})
    office.page(INES, f"{HW}uploads").press("Upload", file=(BytesIO(work), "late.zip"))
    assert [each[1] for each in totals(office)] == ["", "25"]


def test_a_stored_result_is_not_shown_once_a_void_has_changed_it(make_office):
    office = graded(make_office)
    office.page(INES, f"{HW}decisions").press("Void", part="1b")
    assert [each[0] for each in totals(office)] == ["", ""]
    assert "There is no total just now" in office.text("ada", "/term")
    office.run("grade", "hw", "in")
    assert "100% so far" in office.text("ada", "/term")
