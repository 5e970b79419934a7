"""The kinds of file that scans come in, and those that are refused."""

import ctypes

import numpy as np
import pypdf
import pypdfium2 as pdfium
import pytest
from exam_hall import ExamRoom, Pen, as_pdf, printed_pages, scanned, seeded
from PIL import Image, ImageOps

from grader.course.assignment import load_assignment
from grader.scanning.store import ScanStore


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    room = ExamRoom(tmp_path_factory.mktemp("files"), 1, "--versions", 1)
    room.page = room.answered(1)[1]
    return room


def read(room, path):
    printing = room.printing(1)
    return ScanStore(load_assignment(room.folder / "hw.yaml")).readings(path, {printing.id: printing})


def transparent(page, path):
    Image.merge("LA", [Image.new("L", page.size), ImageOps.invert(page)]).save(path)


def turned_pdf(page, path):
    document = pdfium.PdfDocument(as_pdf(page.convert("RGB")))
    document[0].set_rotation(90)
    document.save(path)


def layered_pdf(page, path):
    """Two pictures on a page, as scanners write to save space."""
    path.write_bytes(as_pdf(Image.new("L", page.size, 255)))
    writer = pypdf.PdfWriter(clone_from=path)
    path.write_bytes(as_pdf(page))
    writer.pages[0].merge_page(pypdf.PdfReader(path).pages[0])
    writer.write(path)


SAVED = {
    "deep.png": lambda page, path: Image.fromarray(np.asarray(page).astype(np.uint16) * 257).save(path),
    "transparent.png": transparent,
    "cmyk.jpg": lambda page, path: page.convert("CMYK").save(path),
    "dithered.tif": lambda page, path: page.point(lambda level: level * 0.96).convert("1").save(path),
    "pale.jpg": lambda page, path: page.point(lambda level: 120 + level // 2).save(path),
    "askew.jpg": lambda page, path: page.rotate(30, expand=True, fillcolor=255).save(path),
    "really-a-jpeg.pdf": lambda page, path: page.save(path, "JPEG"),
    "turned.pdf": turned_pdf,
    "layered.pdf": layered_pdf,
}


@pytest.mark.parametrize("name", SAVED)
def test_a_page_is_read_however_it_was_saved(room, tmp_path, name):
    SAVED[name](room.page, tmp_path / name)
    (page,) = read(room, tmp_path / name)
    for label in "1c", "1d", "1e":
        assert ", ".join("ABCDE"[index] for index in page.boxes[label].chosen) == room.key(1, label)


def test_making_a_pdf_searchable_leaves_it_the_same_scan(room, tmp_path):
    (tmp_path / "plain.pdf").write_bytes(as_pdf(room.page))
    document = pdfium.PdfDocument(tmp_path / "plain.pdf")
    text, page = pdfium.raw.FPDFPageObj_NewTextObj(document, b"Helvetica", 10), document[0]
    pdfium.raw.FPDFText_SetCharcodes(text, (ctypes.c_uint32 * 1)(65), 1)
    pdfium.raw.FPDFTextObj_SetTextRenderMode(text, pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    pdfium.raw.FPDFPage_InsertObject(page, text)
    page.gen_content()
    document.save(tmp_path / "searchable.pdf")
    assert pypdf.PdfReader(tmp_path / "searchable.pdf").pages[0].extract_text() == "A"
    assert read(room, tmp_path / "searchable.pdf") == read(room, tmp_path / "plain.pdf")


def test_every_page_of_a_tiff_and_both_halves_of_a_spread_are_read(room, tmp_path):
    first, second = room.answered(1)
    spread = Image.fromarray(np.hstack([np.asarray(first), np.asarray(second)]))
    second.save(tmp_path / "all.tif", save_all=True, append_images=[Image.new("L", first.size, 250), spread])
    assert sorted((page.number, page.page.page) for page in read(room, tmp_path / "all.tif")) == [
        (1, 2),
        (3, 1),
        (3, 2),
    ]


@pytest.mark.parametrize(
    "marks",
    [["faint"], ["fill", "faint"], ["crossed_out"], ["struck_out"], ["ringed"], ["ringed_letter"], ["dot"], ["tick", "cross"], ["cross"] * 5],
)  # fmt: skip
def test_doubtful_marks_go_to_staff_even_where_several_may_be_chosen(room, tmp_path, marks):
    (page,), chance = printed_pages(room.folder / "out/staff/class.pdf", [1]), seeded(*marks)
    box = next(box for box in room.printing(1).boxes if box.label == "1d")
    for mark, centre in zip(marks, box.circles, strict=False):
        getattr(Pen(page, chance), mark)(centre)
    scanned(page, chance, "grey", 150).save(tmp_path / "page.jpg")
    boxes = read(room, tmp_path / "page.jpg")[0].boxes
    assert [label for label, reading in boxes.items() if reading.doubt or reading.chosen] == ["1d"]
    assert boxes["1d"].doubt and not boxes["1d"].chosen


def many_pages(path):
    document = pdfium.PdfDocument.new()
    for _ in range(5001):
        document.new_page(10, 10).close()
    document.save(path)


def locked(path):
    (writer := pypdf.PdfWriter()).add_blank_page(10, 10)
    writer.encrypt("a password")
    writer.write(path)


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("long.pdf", many_pages, "limit of 5,000 pages"),
        ("fine.png", lambda path: Image.new("1", (9000, 9000)).save(path), "page 1 has more than the limit of 70 million"),
        ("locked.pdf", locked, "locked with a password"),
        ("cut.pdf", lambda path: path.write_bytes(b"%PDF-1.4\n1 0 obj"), "damaged"),
        ("empty.pdf", lambda path: path.write_bytes(b""), "cannot be read as a scan"),
        ("phone.heic", lambda path: path.write_bytes(b"\0\0\0\x18ftypheic"), "Save it as PDF, JPEG"),
    ],
)  # fmt: skip
def test_a_file_that_cannot_be_read_is_refused_by_name(room, tmp_path, name, make, message):
    make(tmp_path / name)
    output = room.grade(sources=[tmp_path / name], status=2).output
    assert name in output and message in output


def test_a_picture_that_is_cut_short_or_is_no_page_is_an_unreadable_page(room, tmp_path):
    room.page.save(tmp_path / "cut.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:9000])
    Image.new("L", (1, 1)).save(tmp_path / "dot.png")
    Image.new("L", (900, 1200)).save(tmp_path / "black.png")
    room.grade(sources=[tmp_path])
    assert room.attention() == [("unreadable-page", None)] * 3
