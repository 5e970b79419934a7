import re
import subprocess

import pypdf
import pytest
import zxingcpp
from classroom import Classroom
from exam_hall import EXAM, ExamRoom, printed_pages


def texts(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def codes(path):
    return [sorted(code.text for code in zxingcpp.read_barcodes(page)) for page in printed_pages(path)]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return ExamRoom(tmp_path_factory.mktemp("shared"), 3, "--versions", 2, "--copies", 5)


def test_the_pdf_is_an_exam(shared):
    first, second, *_ = pages = texts(shared.folder / "out/staff/class.pdf")
    assert "You have one hour." in first and "7 points" in first and "digits of your id" in first
    assert "page 1 of 2" in first and "page 2 of 2" in second
    assert not re.search(r"answers\.txt|\btyp(e|ing)|\bfile|on average", " ".join(pages), re.IGNORECASE)
    assert not list(shared.folder.glob("out/students/*/answers.txt"))


def test_each_copy_has_its_own_serial_on_every_page_and_neighbours_differ(shared):
    pages = texts(shared.folder / "out/staff/class.pdf")
    assert [re.search(r"copy (\d+)", page)[1] for page in pages] == list("1122334455")
    assert [re.search(r"Version v00(\d)", page)[1] for page in pages] == list("1122112211")


def test_codes_name_the_sheet_and_the_page_but_not_the_student(tmp_path):
    room = ExamRoom(tmp_path, 1)
    (first, second), page = codes(tmp_path / "out/students/s2700000/sheet.pdf"), texts(tmp_path / "out/staff/class.pdf")[0]  # fmt: skip
    sheet = re.search(r"sheet (\w{6})", page)[1].upper()
    assert re.fullmatch(" ".join(rf"{sheet}\w{{4}}\.1\.1{corner}" for corner in "ABCD"), " ".join(first))
    assert second == [code.replace(".1.1", ".1.2") for code in first]
    assert room.ids[0] in page and "digits of your id" not in page


def test_each_recorded_circle_stands_beside_its_own_letter(shared):
    letters = []

    def note(text, cm, tm, *_):
        if found := re.match(r"\s*([A-E])\.", text):
            letters.append((found[1], 297 - (cm[5] + cm[3] * tm[5]) * 25.4 / 72))

    pypdf.PdfReader(shared.folder / "out/staff/class.pdf").pages[1].extract_text(visitor_text=note)
    circles = [pair for box in shared.printing(1).on_page(2) for pair in zip("ABCDE", box.circles, strict=False)]
    assert len(letters) == len(circles) == 12
    for (letter, baseline), (expected, (_, centre)) in zip(letters, circles, strict=True):
        assert letter == expected and 0 < baseline - centre < 2


def test_printing_again_keeps_the_serials_and_more_copies_add_to_them(tmp_path):
    room = ExamRoom(tmp_path, 3, "--versions", 2, "--copies", 3)
    pdf, record = (tmp_path / "out/staff/class.pdf").read_bytes(), room.read("issued/hw.boxes.ndjson")
    room.generate()
    assert ((tmp_path / "out/staff/class.pdf").read_bytes(), room.read("issued/hw.boxes.ndjson")) == (pdf, record)
    room.generate("--copies", 5)
    assert room.read("issued/hw.boxes.ndjson").startswith(record)
    assert [room.printing(serial).owner for serial in range(1, 6)] == ["v001", "v002"] * 2 + ["v001"]


def test_an_odd_page_gets_a_back_and_names_with_no_digits_get_no_grid(tmp_path):
    room = Classroom(tmp_path, assignment="on_paper: true\nexercises: [sum]")
    room.write("course.yaml", "paper: letter")
    room.generate("--versions", 1)
    first, back = texts(tmp_path / "out/staff/class.pdf")
    assert "Your name" in first and "digits" not in first and "page 2 of 2" in back
    assert [len(page) for page in codes(tmp_path / "out/staff/class.pdf")] == [4, 4]


@pytest.mark.parametrize(
    ("assignment", "options", "message"),
    [
        ("exercises: [sum]", ["--versions", 2, "--copies", 4], "needs `on_paper: true`"),
        ("on_paper: true\nexercises: [sum]", ["--copies", 4], "Add `--versions N`"),
        ("on_paper: true\nexercises: [sum]", ["--versions", 3, "--copies", 2], "at least 3"),
    ],
)
def test_copies_that_make_no_sense_are_refused_before_anything_is_issued(tmp_path, assignment, options, message):
    room = Classroom(tmp_path, assignment=assignment)
    assert message in room.generate(*options, status=2).output
    assert not (tmp_path / "issued/hw.jsonl").exists()


def test_check_objects_to_code_and_data_files(tmp_path):
    room = Classroom(tmp_path, assignment=EXAM.replace("[line]", "[sum, fit-in-numpy]"))
    assert "hw.yaml:4: fit-in-numpy needs a data file" in room.run("check", "hw.yaml", "-n", 1, status=1).output
    room.write("exercises/code.yaml", "title: Code\nprompt: Code.\nparts:\n  f: {type: code, ask: Write f., file: f.py, tests: t.py}")  # fmt: skip
    room.write("exercises/t.py", "def test_f(): assert True")
    room.edit("hw.yaml", "fit-in-numpy", "code")
    assert "code needs a computer" in room.generate(status=2).output


def test_scans_and_what_is_made_of_them_stay_out_of_git(tmp_path):
    room = ExamRoom(tmp_path, 1)
    for name in "my [1] scans.pdf", "submissions/hw/upload-001/MORE.PDF":
        room.scan(room.answered(1), name)
    room.grade(sources=["my [1] scans.pdf"])
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    status = subprocess.run(["git", "status", "--porcelain", "-uall"], cwd=tmp_path, capture_output=True, text=True)
    assert "issued/hw.boxes.ndjson" in status.stdout
    assert not re.search(r"scans|MORE|\.jpg|res/feedback", status.stdout)
