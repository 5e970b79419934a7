"""What `grade` makes of scans that are not in order, and how staff finish an exam from the terminal."""

import base64
import re
import shutil
from copy import copy
from io import BytesIO
from zipfile import ZipFile

import pytest
import zxingcpp
from exam_hall import MM, ExamRoom, Pen, fill_id, printed_pages, seeded
from PIL import Image, ImageDraw

from grader.course.journal import Journal, JournalEntry

ADA, BEN, CLEO = "s2700000", "s2700037", "s2700074"


@pytest.fixture(scope="module")
def sat(tmp_path_factory):
    """Two versions in four copies. Ada wrote on copy 1 and Ben on copy 2."""
    room = ExamRoom(tmp_path_factory.mktemp("sat"), 3, "--versions", 2, "--copies", 4)
    room.ada, room.ben, room.as_cleo = room.answered(1, ADA), room.answered(2, BEN), room.answered(2, CLEO)
    return room


@pytest.fixture
def room(sat, tmp_path):
    shutil.copytree(sat.folder, tmp_path, dirs_exist_ok=True)
    (room := copy(sat)).folder = tmp_path
    return room


def grade(room, *pages, policy=None, absences=False):
    """The items, less those that only point out who has no exam unless `absences` asks for them."""
    if pages:
        room.scan(pages, "in/scans.pdf")
    if policy is not None:
        room.write("hw.policy.yaml", policy)
    room.grade("--drop")
    return [item for item in room.attention() if absences or item[0] not in ("possible-slip", "no-exam")]


def without_codes(page, room, corners):
    draw = ImageDraw.Draw(page := page.copy())
    for corner in corners:
        place = room.printing(1).codes[corner].grown(1)
        draw.rectangle([length * MM for length in (*place.corners[0], *place.corners[2])], 255)
    return page


def feedback_pages(room, student):
    """The copy and page that the codes in each of the feedback's images name."""
    images = re.findall(r"data:image/jpeg;base64,([^\"]+)", room.read(f"res/feedback/{student}.html"))
    codes = (zxingcpp.read_barcodes(Image.open(BytesIO(base64.b64decode(image)))) for image in images)
    return [found[0].text[11:-1] if found else None for found in codes]


def advised(room, word):
    """The line for the policy file that the first item suggests."""
    return re.findall(f"`({word}: .*?)`", room.results()["attention"][0]["message"])[-1]


def test_an_exam_is_finished_from_the_policy_file_with_mistakes_and_follow_through(room):
    assert grade(room, *room.ada, *room.ben) == []
    assert room.statuses() == ["unmarked", "unmarked", "no submission"]
    assert [part["verdict"] for part in room.parts(ADA).values()] == ["unmarked"] * 2 + ["correct"] * 3 + ["unmarked"]
    assert len(re.findall("<img", room.read("res/scans.html"))) == 6 + 2  # two may be Cleo's
    slope = int(re.search(r"with (\d+) more", room.key(1, "1f"))[1])
    room.write("marks.csv", f"id,part,score\n{ADA},1f,1.5\n")
    grade(room, policy=f"marks: marks.csv\nanswers: {{{ADA}: {{1a: {2 * slope}, 1b: {4 * slope}}}}}")
    assert "You left out the intercept." in room.parts(ADA)["1a"]["feedback"]
    assert [part["score"] for part in room.parts(ADA).values()] == [0, 0.5, 1, 1, 1, 1.5]
    assert room.scores() == {ADA: 5, BEN: None, CLEO: None}


def test_feedback_shows_a_students_own_pages_in_order(room):
    grade(room, room.ben[1], room.ada[1].rotate(180), room.ada[0], room.ben[0])
    assert [feedback_pages(room, id) for id in (ADA, BEN, CLEO)] == [["1.1", "1.2"], ["2.1", "2.2"], []]


def test_an_exam_is_published_only_once_released_and_with_each_students_own_pages(room):
    def published():
        pages = [path.read_text("utf-8") for path in room.folder.glob("site/**/*.html")]
        return sorted(page.count("data:image/jpeg") for page in pages if "fitted line" in page)

    grade(room, *room.ada, *room.ben)
    room.run("publish", "hw.yaml", "--sheets", "out", "--results", "res", "--out", "site")
    assert published() == []
    room.grade("--release")
    room.run("publish", "hw.yaml", "--sheets", "out", "--results", "res", "--out", "site")
    assert published()[-2:] == [2, 2] and sum(published()) == 4


def test_a_table_with_real_ids_and_a_versions_code_stands_in_for_scans(room):
    rows = (f"{id},{room.printing(serial).sheet},{room.key(1, '1a')}\n" for id, serial in ((BEN, 1), (CLEO, 2)))
    room.write("submissions/hw/typed.csv", "id,sheet,1a\n" + "".join(rows))
    room.scan(room.ada, "submissions/hw/scans.pdf")
    room.grade(sources=[])
    assert room.attention() == [] and room.statuses()[0] == "unmarked"
    assert [room.scores()[id] for id in (BEN, CLEO)] == [1, 0]


def test_a_photograph_is_cut_down_to_its_own_page(room):
    desk = Image.new("L", (2500, 2500), 90)
    desk.paste(room.ben[0], (1500, 100))
    desk.paste(room.ada[0], (60, 60))
    assert grade(room, desk, room.ada[1]) == []
    assert feedback_pages(room, ADA) == ["1.1", "1.2"] and room.statuses()[1] == "no submission"
    first = re.search(r"base64,([^\"]+)\"", room.read(f"res/feedback/{ADA}.html").partition("Your pages")[2])[1]
    assert all(".1.1" in code.text for code in zxingcpp.read_barcodes(Image.open(BytesIO(base64.b64decode(first)))))


def test_typed_in_text_belongs_to_that_very_scan(room):
    grade(room, *room.ada)
    stamp = re.search(r"scans/(\w+)-1a.jpg", room.read("res/scans.html"))[1]
    entry = JournalEntry("typed-in", room.key(1, "1a"), part="1a", basis=stamp)
    Journal(room.folder / "hw.decisions.jsonl").add(entry)
    shutil.rmtree(room.folder / ".betahat/scans")
    grade(room, *room.ben, *reversed(room.ada))
    assert room.parts(ADA)["1a"]["verdict"] == "correct"
    grade(room, *room.answered(1, ADA, hand=1))
    assert room.parts(ADA)["1a"]["verdict"] == "unmarked"


def test_typing_in_after_the_release_is_no_change_to_the_work_but_another_page_is(room):
    grade(room, *room.ada)
    room.grade("--release")
    assert grade(room, policy="answers: {copy 1: {1a: 7}}") == []
    assert grade(room, *room.answered(1, ADA, hand=1)) == [("after-keys", ADA)]


def test_a_missing_page_holds_the_student_until_a_later_file_has_it(room):
    assert grade(room, room.ada[0], *room.ben) == [("missing-page", ADA)]
    assert room.statuses() == ["held", "unmarked", "no submission"]
    room.ada[1].save(room.folder / "in/found.jpg")
    assert grade(room) == [] and room.parts(ADA)["1c"]["verdict"] == "correct"


def test_a_page_that_is_lost_is_never_a_zero(room):
    grade(room, room.ada[0])
    assert grade(room, policy=advised(room, "ignore")) == []
    assert {part["verdict"] for part in room.parts(ADA).values()} == {"unmarked"}


def test_a_repeated_page_holds_the_student_and_shows_them_no_page(room):
    assert grade(room, *room.ada, room.ada[1]) == [("repeated-page", ADA)]
    assert room.statuses()[0] == "held" and feedback_pages(room, ADA) == []
    assert grade(room, policy=advised(room, "ignore")) == []
    assert feedback_pages(room, ADA) == ["1.1", "1.2"]


def test_a_torn_corner_does_no_harm_but_a_page_with_one_code_is_held(room):
    assert grade(room, without_codes(room.ada[0], room, [0, 3]), without_codes(room.ada[1], room, [0])) == []
    assert grade(room, room.ada[0], without_codes(room.ada[1], room, [0, 1, 2])) == [("unreadable-page", ADA)]
    assert room.statuses()[0] == "held"
    room.scan([room.ada[1]], "in/again.pdf")
    assert grade(room) == []


def test_a_page_with_no_codes_is_shown_to_staff_who_say_whose_it_is(room):
    bare = without_codes(room.ada[1], room, range(4))
    assert grade(room, room.ada[0], bare) == [("unreadable-page", None), ("missing-page", ADA)]
    assert room.statuses() == ["held"] * 3 and "scans.pdf page 2" in room.read("res/scans.html")
    assert grade(room, policy=advised(room, "assign").replace("ID", ADA)) == []
    assert room.parts(ADA)["1c"]["verdict"] == "unmarked" and feedback_pages(room, ADA) == ["1.1", None]


@pytest.mark.parametrize("digits", ["", "2700075", "27000"])
def test_a_copy_that_names_nobody_holds_those_with_no_exam_until_staff_match_it(room, digits):
    assert grade(room, *room.ada, *room.answered(3, digits)) == [("unmatched-copy", None)]
    assert room.statuses() == ["unmarked", "held", "held"]
    assert grade(room, policy="assign: {copy 3: S2700074 Sample}") == []
    assert room.statuses() == ["unmarked", "no submission", "unmarked"]


def test_two_copies_with_one_id_go_to_staff_and_a_spare_copy_is_passed_over(room):
    spare = printed_pages(room.folder / "out/staff/class.pdf", [6, 7])
    assert grade(room, *room.ada, *room.answered(3, ADA), *spare) == [("several-copies", ADA), ("blank-copy", None)]
    assert room.statuses() == ["held"] * 3 and feedback_pages(room, ADA) == []
    assert grade(room, policy=f"assign: {{copy 3: {CLEO}}}") == [("blank-copy", None)]
    assert feedback_pages(room, CLEO) == ["3.1", "3.2"]


def test_pages_printed_before_an_edit_are_still_read_where_their_boxes_were(room):
    room.edit("hw.yaml", "You have **one hour**.", "|\n  " + "\n\n  ".join(["A new rule."] * 9))
    room.generate("--copies", 2)
    assert room.printing(5).boxes != room.printing(1).boxes
    assert grade(room, *room.ada) == []
    assert [room.parts(ADA)[label]["verdict"] for label in ("1c", "1d", "1e")] == ["correct"] * 3


def test_personal_sheets_need_no_grid_and_another_exams_page_is_not_marked(room, tmp_path_factory):
    own = ExamRoom(tmp_path_factory.mktemp("own"), 2)
    own.scan([*own.answered(2), room.ada[0]], "submissions/hw/scans.pdf")
    own.grade(sources=[])
    assert own.attention() == [("unreadable-page", None)] and "another exam" in own.read("res/scans.html")
    assert own.statuses() == ["held", "unmarked"] and own.parts(BEN)["1d"]["verdict"] == "correct"


def test_a_regrade_reads_no_page_again(room, monkeypatch):
    grade(room, *room.ada)
    monkeypatch.delattr(zxingcpp, "read_barcodes")
    assert grade(room) == [] and room.parts(ADA)["1c"]["verdict"] == "correct"


def test_an_answer_beside_its_empty_box_goes_to_staff(room):
    pages = list(printed_pages(room.folder / "out/staff/class.pdf", [0, 1]))
    boxes = {box.label: box for box in room.printing(1).boxes}
    pens = [Pen(page, seeded(number)) for number, page in enumerate(pages)]
    fill_id(pens[0], boxes.values(), ADA[1:])
    pens[boxes["1a"].page - 1].write(boxes["1a"].area._replace(x=60), 2)
    x, y = boxes["1c"].circles[1]
    pens[boxes["1c"].page - 1].tick((x - 9, y))
    assert grade(room, *pages) == []
    verdicts = [part["verdict"] for part in room.parts(ADA).values()]
    assert verdicts == ["unmarked", "blank", "unmarked", "blank", "blank", "blank"]


def test_answers_under_a_copy_go_where_it_goes(room):
    grade(room, *room.ada, *room.ben)
    assert f"<b>copy 1</b> ({ADA})" in room.read("res/scans.html")
    moved = f"assign: {{copy 1: {CLEO}}}\n"
    assert grade(room, policy=f"{moved}answers: {{copy 1: {{1a: {room.key(1, '1a')}}}}}") == []
    assert room.parts(CLEO)["1a"]["verdict"] == "correct"
    items = grade(room, policy=f"{moved}answers: {{{ADA}: {{1a: 1}}, copy 9: {{1a: 1}}}}")
    assert set(items) == {("misplaced-answers", ADA), ("misplaced-answers", None)}


@pytest.mark.parametrize("writer", ["s2700073", "s2788074", "s720074"])
def test_one_or_two_slips_on_the_grid_that_name_an_absent_classmate_are_pointed_out(room, writer):
    room.write("roster.csv", room.read("roster.csv").replace(BEN, writer))
    assert grade(room, *room.as_cleo, absences=True) == [("possible-slip", ADA), ("possible-slip", writer)]
    assert grade(room, policy=advised(room, "assign").replace(ADA, writer), absences=True) == []
    assert room.parts(writer)["1c"]["verdict"] == "correct"


def test_whoever_has_no_exam_is_named_however_unlike_their_id_is(room):
    room.enrol([CLEO, "s9915511", "s8816622", "s5513333"])
    assert grade(room, *room.as_cleo, policy="excused: [s5513333]", absences=True) == [("no-exam", None)]
    assert "for s9915511, s8816622. " in room.results()["attention"][0]["message"]


def test_a_zip_of_scans_is_read_and_its_files_can_be_left_out(room):
    (room.folder / "in").mkdir(exist_ok=True)
    with ZipFile(room.folder / "in/office.zip", "w") as archive:
        archive.writestr("__MACOSX/._1.jpg", "clutter")
        for number, page in enumerate([*room.ada, *room.ben, room.ben[1].rotate(180)], 1):
            with archive.open(f"Scans/{number}.JPG", "w") as file:
                page.save(file, "JPEG")
    assert grade(room) == [("repeated-page", BEN)]
    assert grade(room, policy="ignore: [office.zip/Scans/5.JPG]") == []
    assert [room.parts(id)["1c"]["verdict"] for id in (ADA, BEN)] == ["correct"] * 2
