"""Reading scans of the tests' simulated class: CPU a page at 200 dpi, and memory as the pages grow."""

import sys
from pathlib import Path

from benchmarks.running import BETAHAT, course, run, show
from grader.scanning.layout import read_printings

sys.path.append(str(Path(__file__).parents[1] / "tests"))

STUDENTS = 150


def scans() -> None:
    import exam_hall as hall

    with course(STUDENTS, ["line"]) as folder:
        (folder / "exercises").mkdir(exist_ok=True)
        (folder / "exercises/line.yaml").write_text(hall.EXERCISE)
        (folder / "exam.yaml").write_text(hall.EXAM)
        printing = run([BETAHAT, "generate", "exam", "--versions", 4, "--copies", STUDENTS], folder)
        show(f"generate, {STUDENTS} copies of 4 versions", printing)
        printings = read_printings(folder / "issued/exam.boxes.ndjson").values()
        boxes = {serial: each for each in printings for serial in each.serials}
        for kind, count in ("grey", 2 * STUDENTS), ("bitonal", 60), ("phone", 60):
            pages = []
            for index, page in enumerate(hall.printed_pages(folder / "sheets/exam/staff/class.pdf", range(count))):
                chance, (copy, number) = hall.seeded(index), divmod(index, 2)
                hall.sit(page, boxes[copy + 1].on_page(number + 1), str(copy), chance)
                pages.append(hall.as_pdf(hall.scanned(page, chance, kind, dpi=200)))
            for length in sorted({60, count}):
                hall.bind(pages[:length], folder / f"{kind}-{length}.pdf")
                command = [BETAHAT, "grade", "exam", f"{kind}-{length}.pdf", "--out", f"{kind}-{length}", "--jobs", 1]
                first, again = run(command, folder), run(command, folder)
                each = 1000 * (first.cpu - again.cpu) / length
                show(f"grade, {length} pages, {kind}", first, f"{each:.0f} ms of reading a page")
                show("  again, with the readings kept", again)
