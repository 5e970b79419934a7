"""A whole simulated class, from the printer to `grade`."""

import json
from collections import Counter

from exam_hall import ExamRoom, as_pdf, bind, blank_back, printed_pages, scanned, seeded, sit


def test_every_page_is_placed_and_nothing_is_misread(tmp_path):
    room = ExamRoom(tmp_path, 60, "--versions", 4, "--copies", 60)
    seating = seeded("seats").sample(room.ids, 60)
    printings = [room.printing(serial) for serial in range(1, 61)]
    done, pages = {id: {} for id in room.ids}, []
    for index, page in enumerate(printed_pages(tmp_path / "out/staff/class.pdf")):
        chance, (seat, side) = seeded("page", index), divmod(index, 2)
        done[seating[seat]] |= sit(page, printings[seat].on_page(side + 1), seating[seat][1:], chance)
        pages.append(scanned(page, chance))
        if index % 24 == 0:
            pages.append(blank_back(page, chance))
    seeded("pile").shuffle(pages)
    bind(map(as_pdf, pages[10:70]), tmp_path / "in/first.pdf")
    bind(map(as_pdf, pages[70:]), tmp_path / "in/second.pdf")
    for number, page in enumerate(pages[:10]):
        page.save(tmp_path / f"in/IMG_{number}.{'tif' if page.mode == '1' else 'png' if number == 0 else 'JPG'}")

    room.grade()
    # A fill that spills over its circle may have been crossed out, so staff match a copy or two by name.
    unmatched = [item["file"] for item in room.results()["attention"]]
    assert len(unmatched) <= 2 and room.attention() == [("unmatched-copy", None)] * len(unmatched)
    room.write("hw.policy.yaml", json.dumps({"assign": {copy: seating[int(copy[5:]) - 1] for copy in unmatched}}))
    room.grade()

    results, outcomes = room.results(), Counter()
    assert results["attention"] == []
    for seat, student in enumerate(seating):
        assert results["students"][student]["sheet"] == printings[seat].sheet
        for label, truth in done[student].items():
            part = results["students"][student]["parts"][label]
            if isinstance(truth, str):
                assert part["verdict"] == "unmarked", (student, label, truth)
                outcomes[truth] += 1
            elif part["verdict"] == "unmarked":
                outcomes["clean, but sent to staff"] += 1
            else:
                assert part["answer"] == ", ".join("ABCDE"[index] for index in truth), (student, label)
                outcomes["chosen" if truth else "empty"] += 1
    assert outcomes.total() == 60 * 6
    assert min(outcomes[kind] for kind in ("written", "staff", "chosen", "empty")) > 20
    assert outcomes["clean, but sent to staff"] <= 0.02 * outcomes["chosen"]
