"""Reading scans of the tests' simulated class: CPU a page at 200 dpi, and memory as the pages grow."""

import sys
from collections.abc import Callable
from multiprocessing import get_context
from pathlib import Path

from benchmarks.running import BETAHAT, course, run, show

sys.path.append(str(Path(__file__).parents[1] / "tests"))

STUDENTS = 150
PILES = {"grey": (60, 2 * STUDENTS), "bitonal": (60,), "phone": (60,)}


def scans() -> None:
    with course(STUDENTS, ["line"]) as folder:
        _apart(_set_exam, folder)
        printing = run([BETAHAT, "generate", "exam", "--versions", 4, "--copies", STUDENTS], folder)
        show(f"generate, {STUDENTS} copies of 4 versions", printing)
        _apart(_sit_and_scan, folder)
        for kind, length in ((kind, length) for kind, lengths in PILES.items() for length in lengths):
            command = [BETAHAT, "grade", "exam", f"{kind}-{length}.pdf", "--out", f"{kind}-{length}", "--jobs", 1]
            first, again = run(command, folder), run(command, folder)
            each = 1000 * (first.cpu - again.cpu) / length
            show(f"grade, {length} pages, {kind}", first, f"{each:.0f} ms of reading a page")
            show("  again, with the readings kept", again)


def _apart(job: Callable[[Path], None], folder: Path) -> None:
    """Run the job in a process of its own, since this one's peak memory counts towards that of every command."""
    with get_context("fork").Pool(1) as pool:
        pool.apply(job, [folder])


def _set_exam(folder: Path) -> None:
    import exam_hall as hall

    (folder / "exercises").mkdir(exist_ok=True)
    (folder / "exercises/line.yaml").write_text(hall.EXERCISE)
    (folder / "exam.yaml").write_text(hall.EXAM)


def _sit_and_scan(folder: Path) -> None:
    import exam_hall as hall

    printings = hall.read_printings(folder / "issued/exam.boxes.ndjson").values()
    copies = {serial: each for each in printings for serial in each.serials}
    for kind, lengths in PILES.items():
        pages = []
        for index, page in enumerate(hall.printed_pages(folder / "sheets/exam/staff/class.pdf", range(max(lengths)))):
            chance, (copy, side) = hall.seeded(index), divmod(index, 2)
            hall.sit(page, copies[copy + 1].on_page(side + 1), str(copy), chance)
            pages.append(hall.as_pdf(hall.scanned(page, chance, kind, dpi=200)))
        for length in lengths:
            hall.bind(pages[:length], folder / f"{kind}-{length}.pdf")
