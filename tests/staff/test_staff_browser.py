"""A made-up class taken through the staff pages in Chromium, by an instructor and two markers, on a real server."""

import csv
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest
from classroom import Classroom, in_process
from staff.office import ESSAY, HW, STAFF_CSV, zipped
from web.browsing import check_page, chromium, expect, phone
from web.harness import HOSTILE, SOLVER, Server, hours

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 3


@pytest.fixture
def open_link():
    """Opens a link on a phone of its own."""
    with chromium() as browser, ExitStack() as phones:

        def open_on_new_phone(link, **options):
            page = phones.enter_context(phone(browser, **options))
            page.goto(link)
            return page

        yield open_on_new_phone


def audit(page, dark=False):
    check_page(page, dark)


def decide(page, opener, button, **fields):
    form = page.locator(f"details:has(> summary:text-is('{opener}'))").first
    form.locator("summary").click()
    for name, text in fields.items():
        form.locator(f"[name={name}]").fill(text)
    form.get_by_role("button", name=button).click()
    expect(page.locator("[role=status]")).to_be_visible()


def test_a_class_from_upload_to_gradebook(tmp_path, open_link):
    room = Classroom(
        tmp_path / "course", assignment=f"title: Homework\ndue: {hours(24)}\nexercises: [sum, essay, fit-ols]"
    )
    room.write("roster.csv", f"id,name\nada,Ada Sample\nben,{LONG_NAME}\ncleo,{HOSTILE}\n")
    room.write("exercises/essay.yaml", ESSAY)
    room.write("staff.csv", STAFF_CSV)
    room.write(".gitignore", ".betahat/\nout/\n")
    room.generate()
    keys = room.keys()
    with ExitStack() as stack:
        server = stack.enter_context(Server(room.folder))
        links = {row["id"]: row["link"] for row in csv.DictReader(room.read(".betahat/staff-links.csv").splitlines())}
        server.visitor("ada").submit("hw", {"1a": keys["ada"]["1a"], "2": "Up, on average.", "3": SOLVER})
        work = {"ben/answers.txt": f"1a: 3 or 4\n2: {HOSTILE}", ".video": bytes(20_000_000)}
        (tmp_path / "work.zip").write_bytes(zipped(work))

        ines = open_link(links["ines"])
        audit(ines, dark=True)
        ines.goto(f"{server.address}{HW}uploads")
        ines.set_input_files("[type=file]", tmp_path / "work.zip")
        ines.get_by_role("button", name="Upload").click()
        expect(ines.locator("main")).to_contain_text("work from 1 student")
        audit(ines)
        ines.get_by_role("link", name="Attention").click()
        audit(ines)
        ines.get_by_label("What was meant").fill(keys["ben"]["1a"])
        ines.keyboard.press("Enter")
        expect(ines.locator("main")).to_contain_text("Nothing needs attention")

        markers = [open_link(links["max"]), open_link(links["mia"], java_script_enabled=False)]
        for marker in markers:
            marker.goto(f"{server.address}{HW}mark/")
            marker.get_by_role("link", name="Mark 2").click()
        assert {marker.text_content(".written") for marker in markers} == {"Up, on average.", HOSTILE}
        by_keyboard, by_mouse = markers
        audit(by_keyboard)
        for key in "1", "2", "1", "1", "c", *"Item 1", "Escape":
            by_keyboard.keyboard.press(key)
        expect(by_keyboard.locator("output")).to_have_text("2")
        by_keyboard.keyboard.press("Enter")
        expect(by_keyboard.locator("main")).to_contain_text("being marked by Mia Sample")
        by_keyboard.go_back()
        expect(by_keyboard.locator("main")).to_contain_text("Marked by Max Sample")
        by_keyboard.go_forward()
        by_keyboard.keyboard.press("b")
        expect(by_keyboard.get_by_label("Comment")).to_have_value("Item 1")
        by_mouse.get_by_label("Or a score").fill("2")
        assert by_mouse.get_attribute("#marking", "autocomplete") == "off"  # or Back would carry it to another answer
        by_mouse.get_by_role("button", name="Save").click()

        ines.goto(f"{server.address}{HW}student?id=ada")
        expect(ines.locator(".score")).to_have_text("9 / 10", timeout=60_000)
        ines.reload()
        ines.click("text=Test details")
        decide(ines, "Override 1b", "Set the mark", score="0.5", why="Method shown")
        audit(ines, dark=True)
        ines.click("text=Read solver.py")
        assert ines.text_content("pre").strip() == SOLVER.strip()
        with ines.expect_download() as download:
            ines.click("text=Download")
        assert download.value.path().read_text().strip() == SOLVER.strip()
        ines.get_by_role("link", name="Decisions").click()
        decide(ines, "Release", "Release to everyone")
        audit(ines)

        ben = open_link(server.link("ben"))
        ben.goto(f"{server.address}/work/hw/")
        expect(ben.locator("main")).to_contain_text("work that you handed in elsewhere")
        ben.get_by_label("Part", exact=True).select_option("1b")
        ben.get_by_label("Why should it").fill(HOSTILE)
        ben.click("text=Send the query")
        by_keyboard.goto(f"{server.address}{HW}requests")
        audit(by_keyboard)
        by_keyboard.get_by_label("Reply to the student").fill("It was blank.")
        by_keyboard.keyboard.press("Control+Enter")
        expect(by_keyboard.get_by_role("status")).to_contain_text("Replied")
        ben.reload()
        expect(ben.locator("main")).to_contain_text("It was blank.")
        audit(ben)
        ben.click("text=Your term")
        expect(ben.locator(".score")).to_have_text("50% so far")
        audit(ben)
        for path in "/staff/gradebook", f"{HW}mark/essay/meaning/all", HW:
            ines.goto(server.address + path)
            audit(ines, dark=path == HW)

        ines.evaluate("document.querySelector('.scroll').scrollLeft = 40")
        other_tab = ines.context.new_page()
        other_tab.goto(f"{server.address}{HW}student?id=cleo")
        decide(other_tab, "Set the total", "Set the total", score="7", why="Oral")
        ines.bring_to_front()
        expect(ines.locator("tbody")).to_contain_text("7 / 10", timeout=30_000)
        assert ines.evaluate("document.querySelector('.scroll').scrollLeft") == 40
        shown = server.visitor().get(f"{HW}grades.csv").body
        server.kill()
        expect(ines.get_by_role("alert")).to_contain_text("cannot be reached", timeout=30_000)

    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ["init"], ["add", "."], ["commit", "-m", "Course"], ["clone", ".", tmp_path / "clone"]:
        subprocess.run([*git, *command], cwd=room.folder, check=True, capture_output=True)
    with closing(sqlite3.connect(room.folder / ".betahat/web.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "backup.sqlite3")])
    secret = {"BETAHAT_SECRET": room.read(".betahat/secret")}
    in_process("grade", "hw", tmp_path / "backup.sqlite3", cwd=tmp_path / "clone", env=secret)
    graded = (tmp_path / "clone/results/hw/grades.csv").read_bytes().decode("utf-8-sig")
    assert graded == shown
    assert [row["score"] for row in csv.DictReader(graded.splitlines())] == ["9.5", "5", "7"]
