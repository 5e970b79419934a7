"""The pages in real Chromium, each checked by axe-core."""

import json

from web.browsing import SUBMIT, expect, fill_grid, paste
from web.harness import HOSTILE, NO_INTERCEPT, SOLVER, hours

import grader


def test_practice_from_a_topic_to_the_solution(page, practice):
    page.goto(practice)
    page.click("text=Solve the 2×2 normal equations")
    first = page.url
    keys = grader.load("normal-equations").draw(int(first.split("/")[-2])).keys
    assert "Worked solution" not in page.content()

    fill_grid(page, "1a", json.loads(keys["gram"]))
    expect(page.locator("#echo-1a")).to_have_text(f"Read as {keys['gram']}")
    page.get_by_label("Answer to 1c").fill("3 or 4")
    expect(page.locator("#echo-1c")).to_contain_text("more than one answer")
    page.click("text=Check my answers")
    expect(page.get_by_role("alert")).to_contain_text("Not checked yet")

    page.get_by_label("Answer to 1c").fill("-1 1/2")
    expect(page.locator("#echo-1c")).to_have_text("Read as -1.5")
    page.click("text=Check my answers")
    expect(page.locator(".score")).to_have_text("1 of 5 points")
    expect(page.locator(".marked.incorrect")).to_contain_text("-1.5")
    assert not [word for word in ("Worked solution", "Key:") if word in page.content()]
    page.click("text=Check my answers")
    expect(page.get_by_role("heading", name="Worked solution")).to_be_visible()
    page.click("text=Draw again")
    assert page.url != first
    expect(page.get_by_label("Answer to 1c")).to_have_value("")


def test_the_grid_is_resized_by_keyboard_and_takes_a_paste(page, practice):
    page.goto(f"{practice}/practice/normal-equations/1/")
    page.get_by_label("1a, row 1, column 1").focus()
    for entry in "1 1/2", "0,5", "2 - 3", "4":
        page.keyboard.type(entry)
        page.keyboard.press("Tab")
    echo = page.locator("#echo-1a")
    expect(echo).to_have_text("Read as [[1.5, 0.5], [-1, 4]]")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(echo).to_have_text("This could not be read. The cell in row 3, column 1 is empty.")
    page.get_by_label("Remove a row in 1a").press("Enter")
    expect(echo).to_have_text("Read as [[1.5, 0.5], [-1, 4]]")

    paste(page.get_by_label("1a, row 1, column 1"), "np.array([[1, 2, 3], [4, 5, 6]])")
    expect(echo).to_have_text("Read as [[1, 2, 3], [4, 5, 6]]")


def test_practice_runs_an_uploaded_notebook_confined(page, practice, tmp_path):
    probe = f"import os\nif os.access({str(tmp_path)!r}, os.F_OK):\n    open({str(tmp_path / 'written')!r}, 'w')"
    cells = [{"cell_type": "code", "source": source} for source in (SOLVER, probe)]
    (tmp_path / "Untitled.ipynb").write_text(json.dumps({"cells": cells}))
    page.goto(f"{practice}/practice/fit-ols/1/")
    page.set_input_files("[type=file]", tmp_path / "Untitled.ipynb")
    expect(page.get_by_label("Hand in the notebook")).to_be_checked()
    page.click("text=Check my answers")
    expect(page.locator(".score")).to_have_text("4 of 4 points")
    assert not (tmp_path / "written").exists()


def test_homework_with_code_reaches_the_staff_page(page, server, tmp_path):
    keys = server.keys("hw", "ada")
    page.goto(server.link("ada"))
    assert "/link/" not in page.url
    page.click("a:text-is('Homework')")
    fill_grid(page, "1a", json.loads(keys["1a"]))
    page.get_by_label("Answer to 1c").fill(keys["1c"])
    page.get_by_label("Answer to 1c").press("Enter")
    page.fill("textarea.code", NO_INTERCEPT)
    page.reload()
    expect(page.get_by_label("Answer to 1c")).to_have_value(keys["1c"])
    expect(page.locator("#echo-1a")).to_have_text(f"Read as {keys['1a']}")
    expect(page.locator(".history")).to_have_count(0)

    page.click("text=Run the public tests")
    expect(page.locator("#public-2")).to_contain_text("Passed 1 of 3")
    (tmp_path / "mine.py").write_text(SOLVER, encoding="utf-16")
    page.set_input_files("[type=file]", tmp_path / "mine.py")
    expect(page.locator("textarea.code")).to_have_value(SOLVER)
    page.click(SUBMIT)
    expect(page.locator(".receipt")).to_be_visible()
    expect(page.locator("#public-2")).to_contain_text("Passed 3 of 3")
    assert "Correct" not in page.content()

    page.goto(server.link())
    page.click("a:text-is('Homework')")
    expect(page.get_by_role("row", name="Ada Sample")).to_contain_text("6 / 9")
    server.visitor("eve").submit("hw", {"1c": server.keys("hw", "eve")["1c"]})
    expect(page.get_by_role("row", name="(eve)")).to_contain_text("1 / 9")
    assert "ada,Ada Sample,,graded,6,9" in server.visitor().when_ready("/staff/work/hw/grades.csv").body


def test_a_draft_typed_offline_is_saved_when_the_connection_is_back(page, server):
    page.goto(server.link("cleo"))
    page.goto(f"{server.address}/work/best/")
    page.context.set_offline(True)
    page.get_by_label("Answer to 1a").fill("77")
    page.get_by_label("Negative").check()
    expect(page.locator(".saving")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator(".saving")).to_have_text("Draft saved")
    elsewhere = server.visitor("cleo").get("/work/best/").page
    assert elsewhere.select_one("#answer-1a")["value"] == "77"
    assert elsewhere.select_one("[checked]")["value"] == "B"


def test_the_deadline_passes_while_the_page_is_open(page, server, changing):
    changing(f"due: {hours(1)}")
    page.goto(server.link("dev"))
    page.goto(f"{server.address}/work/changing/")
    page.get_by_label("Positive").check()
    page.click(SUBMIT)
    page.click("text=Change your answers")
    changing(f"due: {hours(0)}")
    page.get_by_label("Answer to 1a").fill(server.keys("changing", "dev")["1a"])
    expect(page.locator(".saving")).to_contain_text("has closed")
    page.click(SUBMIT)
    expect(page.locator("main")).to_contain_text("was not taken")
    page.goto(f"{server.address}/work/changing/")
    expect(page.locator(".score")).to_have_text("1 of 2 points")
    expect(page.locator("main")).to_contain_text("The secret method")


def test_markup_in_a_name_or_an_answer_stays_text(page, server):
    def check(times):
        assert page.locator("main").text_content().count(HOSTILE) >= times
        assert page.locator("main script").count() == 0
        assert page.evaluate("window.hacked") is None

    page.goto(server.link("eve"))
    check(1)
    page.goto(f"{server.address}/work/best/")
    page.get_by_label("Answer to 1a").fill(f'">{HOSTILE}')
    page.click(SUBMIT)
    expect(page.get_by_label("Answer to 1a")).to_have_value(f'">{HOSTILE}')
    page.click("text=Submit it as it is")
    expect(page.locator(".receipt")).to_be_visible()
    check(2)
    server.visitor("eve").submit("hw", {"2": f"# </textarea>{HOSTILE}"}, "save")
    page.goto(f"{server.address}/work/hw/")
    check(2)
    page.goto(server.link())
    for path, times in ("links", 1), ("work/best/", 1), ("work/best/student?id=eve", 2), ("work/best/report", 2):
        page.goto(f"{server.address}/staff/{path}")
        check(times)


def test_homework_can_be_submitted_with_scripts_off(browser, server):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(server.link("ben"))
        page.goto(f"{server.address}/work/quiz/")
        page.click("text=Start the quiz")
        page.get_by_label("Answer to 1a").fill("6/4")
        page.click("text=Save the draft")
        assert page.text_content("#echo-1a") == "Read as 1.5"
        page.click(SUBMIT)
        assert "Receipt" in page.text_content("main")


def test_axe_finds_nothing_serious_and_pages_fit_a_phone(page, audit, server, practice):
    audit(server.address)
    page.goto(server.link("cleo"))
    audit(f"{server.address}/work/quiz/")
    page.click("text=Start the quiz")
    expect(page.get_by_role("timer")).to_contain_text("9:")
    page.get_by_label("Answer to 1a").fill("3 or 4")
    page.click(SUBMIT)
    audit()
    page.click("text=Submit it as it is")
    audit()
    audit(f"{server.address}/work/hw/")
    audit(f"{practice}/practice/read-residual-plot/1/")
    page.locator("[type=radio]").first.check()
    page.click("text=Check my answers")
    audit()
    server.visitor("eve").submit("plain", {"1a": "1"})
    page.goto(server.link())
    audit(f"{server.address}/staff/links?renewed=ada")
    audit(f"{server.address}/staff/work/plain/report")
