"""In a browser, nothing that a student saved or typed is lost."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from rulebook.world import FUTURE, PAST
from web.browsing import SUBMIT, answer, cell, expect, fill_grid, paste, saved, upload
from web.harness import SOLVER

NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": SOLVER}]})


def test_a_stale_tab_shows_the_newer_work_before_it_submits(page, make_world):
    world = make_world("time_limit: 10\nattempts: 1")
    world.open(page).click("text=Start the quiz")
    stale = world.another_tab(page)
    saved(page, "1a", "41")
    stale.click(SUBMIT)
    expect(stale.get_by_role("alert").filter(has_text="Not submitted")).to_contain_text("part 1a in another tab")
    expect(answer(stale, "1a")).to_have_value("41")
    assert world.submitted() == []
    stale.click(SUBMIT)
    expect(stale.locator(".receipt")).to_be_visible()
    assert world.submitted() == [{"1a": "41"}]


def test_two_tabs_that_answer_one_part_keep_both_answers(page, make_world):
    world = make_world()
    other = world.another_tab(world.open(page))
    saved(page, "1a", "41")
    saved(page, "1b", "7")
    saved(other, "1a", "42")
    expect(answer(other, "1b")).to_have_value("7")
    expect(other.locator(".notes pre")).to_have_text("41")
    other.click("text=Use that answer")
    expect(answer(other, "1a")).to_have_value("41")
    saved(other, "1b", "8")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(answer(page, "1b")).to_have_value("8")
    assert world.draft().answers == {"1a": "41", "1b": "8"}


def test_a_reload_after_a_refused_submission_sends_nothing(page, make_world):
    world = make_world()
    answer(world.open(page), "1a").fill("4 or 5")
    page.click(SUBMIT)
    expect(page.locator(".held")).to_contain_text("cannot be read")
    saved(page, "1a", "4")
    saved(page, "1b", "9")
    assert page.reload().request.method == "GET"
    expect(page.locator(".held")).to_have_count(0)
    assert (world.draft().answers, world.submitted()) == ({"1a": "4", "1b": "9"}, [])


def test_a_save_that_hangs_is_tried_again_and_cannot_undo_a_later_one(page, make_world):
    world, hung = make_world(), []
    page.add_init_script(
        "const timeout = AbortSignal.timeout; AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms / 4)"
    )
    saved(world.open(page), "1a", "1")
    page.route("**/work/hw/", lambda route: hung.append(route.request), times=1)
    answer(page, "1a").fill("12")
    expect(page.locator(".saving")).to_have_text("Saving…")
    expect(page.locator(".saving")).to_contain_text("Not saved yet")
    saved(page, "1a", "123")
    headers = {name: hung[0].headers[name] for name in ("content-type", "accept")}
    assert page.request.post(page.url, data=hung[0].post_data_buffer, headers=headers).ok
    assert world.draft().answers == {"1a": "123"}


def test_what_is_typed_after_a_sign_out_elsewhere_comes_back(page, make_world):
    world = make_world()
    other = world.another_tab(world.open(page))
    other.click("text=Sign out")
    answer(page, "1a").fill("77")
    expect(page.locator(".saving")).to_contain_text("Not saved")
    page.reload()
    page.close()
    expect(answer(world.open(other, "ben"), "1a")).to_have_value("")
    expect(answer(world.open(other), "1a")).to_have_value("77")
    expect(other.locator(".saving")).to_have_text("Draft saved")
    assert world.draft().answers == {"1a": "77"}


def test_practice_work_outlives_a_restart(page, make_world):
    world = make_world(is_class=False)
    page.goto(f"{world.address}/practice/normal-equations/1/")
    fill_grid(page, "1a", [[1, 2], [3, 4]])
    expect(page.locator("#echo-1a")).to_have_text("Read as [[1, 2], [3, 4]]")
    world.restart()
    answer(page, "1c").fill("6/4")
    expect(page.locator(".saving")).to_contain_text("Not saved")
    page.reload()
    expect(page.locator("#echo-1c")).to_have_text("Read as 1.5")
    expect(page.locator("#echo-1a")).to_have_text("Read as [[1, 2], [3, 4]]")
    expect(cell(page, "1a", 2, 1)).to_have_value("3")


def test_an_open_form_through_a_restart_a_void_a_reissue_and_a_close(page, make_world):
    world = make_world(f"due: {FUTURE}")
    saved(world.open(page), "1b", "3 or 4")
    world.restart()
    world.policy("void: [1b]")
    saved(page, "1a", "5")
    expect(page.locator("[data-part='1b']")).to_contain_text("withdrawn")
    page.click(SUBMIT)
    expect(page.locator(".receipt")).to_be_visible()

    page.click("text=Change your answers")
    world.generate("--reissue", "ada")
    answer(page, "1a").fill("606")
    expect(page.locator(".saving")).to_contain_text("new sheet")
    page.reload()
    expect(page.locator("#stranded")).to_contain_text("1a: 606")
    expect(answer(page, "1a")).to_have_value("")
    page.click("text=Forget it")

    saved(page, "1a", "707")
    world.policy("release: true")
    answer(page, "1a").fill("808")
    page.click(SUBMIT)
    expect(page.locator("pre")).to_contain_text("1a: 808")
    world.terms(f"due: {PAST}")
    page.click("text=Go back to the assignment")
    expect(page.locator("#stranded pre")).to_have_text("1a: 808")
    expect(page.locator(".unsubmitted")).to_contain_text("707")


def test_the_grid_takes_a_pasted_row_and_the_servers_reading(page, make_world):
    world = make_world(is_class=False)
    page.goto(f"{world.address}/practice/normal-equations/1/")
    echo = page.locator("#echo-1a")
    fill_grid(page, "1a", [[1, 2]])
    expect(echo).to_contain_text("row 2, column 1 is empty")
    assert "?" not in echo.text_content()
    for text, row in ("3\t4\r\n", "3, 4"), ("18 -8", "18, -8"), ("[5, 6]", "5, 6"), ("1 1/2", "1.5, 6"):
        paste(cell(page, "1a", 2, 1), text)
        expect(echo).to_have_text(f"Read as [[1, 2], [{row}]]")

    for text in "(1/8)[18 -1; -8 4]", "np.array([[2.25, -0.125],\n [-1., 5e-1]])":
        page.locator("[data-part='1a']").get_by_text("Type it as text").click()
        page.fill("#answer-1a", text)
        page.locator("[data-part='1a']").get_by_text("Use a grid").click()
        expect(cell(page, "1a", 1, 2)).to_have_value("-0.125")
        cell(page, "1a", 2, 2).fill("7")
        expect(echo).to_have_text("Read as [[2.25, -0.125], [-1, 7]]")
    cell(page, "1a", 1, 1).fill("-1234.125")
    assert page.eval_on_selector_all(".cells input", "all => all.every((cell) => cell.scrollWidth <= cell.clientWidth)")


def test_code_its_uploads_and_its_public_tests(page, make_world, tmp_path):
    world = make_world(exercises="[sum, fit-ols]")
    stale = world.another_tab(world.open(page))
    code, tally = page.locator("textarea.code"), page.locator(".tally")
    expect(tally).to_have_text("Blank so far: 1a, 1b, 2")
    code.fill("def f():")
    for key in "Enter", "x", "Enter", "Tab", "y", "Enter", "Shift+Tab", "z", "Escape", "Tab":
        page.keyboard.press(key)
    expect(code).to_have_value("def f():\n    x\n        y\n    z")
    expect(code).not_to_be_focused()

    code.fill(SOLVER)
    saved(page, "1a", "5")
    for name, text, cause in ("a.py", " \n", "is empty"), ("a.pdf", "x", "should be"), ("a.py", "#" * 2**21, "2 MB"):
        upload(page, name, text)
        expect(page.locator("[data-part='2'] .refusal")).to_contain_text(cause)
    stale.click("text=Run the public tests")
    expect(stale.locator("#public-2 .cases .passed").first).to_be_visible()
    expect(stale.get_by_text("Passed 3 of 3")).to_be_visible()
    assert (world.draft().answers, world.draft().files) == ({"1a": "5"}, {"solver.py": SOLVER})
    stale.fill("textarea.code", "pass")
    expect(stale.get_by_text("Passed 3 of 3")).to_be_hidden()
    expect(stale.get_by_text("changed the code since")).to_be_visible()
    stale.fill("textarea.code", "")
    expect(stale.locator(".tally")).to_have_text("Blank so far: 1b, 2")

    upload(stale, "My work (2).ipynb", NOTEBOOK)
    tick = stale.get_by_label("Hand in the notebook My work (2).ipynb")
    expect(stale.locator(".tally")).to_have_text("Blank so far: 1b")
    tick.uncheck()
    expect(stale.locator(".tally")).to_have_text("Blank so far: 1b, 2")
    stale.reload()
    tick.check()
    with stale.expect_download() as download:
        stale.click("text=Download it")
    assert (download.value.suggested_filename, Path(download.value.path()).read_text()) == (
        "My work (2).ipynb",
        NOTEBOOK,
    )
    stale.click(SUBMIT)
    receipt = stale.get_by_role("link", name="solver.ipynb").get_attribute("href")
    assert world.get("ada", f"/work/hw/{receipt}").text == NOTEBOOK
    assert world.state().last.work.files == {"solver.ipynb": NOTEBOOK}


def test_plain_pytest_works_on_the_zip_from_practice(make_world, tmp_path):
    with zipfile.ZipFile(io.BytesIO(make_world().get("ada", "/practice/fit-ols/1/solver.zip").data)) as archive:
        archive.extractall(tmp_path / "mine")
    (tmp_path / "mine/solver.py").write_text(SOLVER)
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path / "mine", capture_output=True, text=True)
    assert "3 passed" in done.stdout
