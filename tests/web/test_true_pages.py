"""In a browser, each page says what is so."""

import re

from rulebook.world import FUTURE, LATER, PAST
from web.browsing import SUBMIT, answer, expect, saved
from web.harness import SUMS, hours

ESSAY = """\
title: Essay
variables:
  n: between(100, 999)
prompt: |
  The slope is << n >>. ![A red square](square.svg)
parts:
  twice: {type: number, ask: Double it., key: 2 * n}
  meaning:
    type: text
    ask: Say what it means.
    answer: Each step adds << n >> on average.
    rubric: {size: {text: Gives the size}}
solution: The secret working.
"""
FILES = {
    "exercises/sums.yaml": SUMS,
    "exercises/essay.yaml": ESSAY,
    "exercises/square.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="90"><rect width="900" height="90" fill="red"/></svg>',
}


def test_a_form_opened_in_time_asks_before_it_takes_late_work(page, make_world, audit):
    late = "late: {per_day: 10%, most: 30%, grace_minutes: 15}"
    world = make_world(f"due: {FUTURE}\n{late}")
    world.submit("ada", {"1a": "1"})
    expect(world.open(page).locator(".facts")).to_contain_text("up to 30%, after a grace of 15 minutes")
    world.terms(f"due: {hours(-30)}\n{late}")
    answer(page, "1a").fill("2")
    page.click(SUBMIT)
    expect(page.locator(".held")).to_contain_text("loses 20% of its score, and replaces what you submitted before")
    assert world.submitted() == [{"1a": "1"}]
    audit()
    page.click("text=Submit it late")
    expect(page.locator("#review")).to_contain_text("This was late, and loses 20%")
    page.click("text=Change your answers")
    answer(page, "1a").fill("3")
    page.click(SUBMIT)
    expect(page.locator(".history li")).to_have_count(3)


def test_changes_after_a_submission_are_said_not_to_count(page, make_world, audit):
    world = make_world("time_limit: 10\nattempts: 2")
    world.open(page).click("text=Start the quiz")
    answer(page, "1a").fill("1")
    page.click(SUBMIT)
    expect(page.locator(".receipt")).to_be_visible()
    expect(page.get_by_role("timer")).to_contain_text("9:")
    page.click("text=Change your answers")
    saved(page, "1b", "2468")
    expect(page.locator(".saving")).to_have_text("Draft saved, but not submitted")
    expect(page.get_by_role("timer")).to_contain_text("changes not submitted")
    expect(page.locator(".state")).to_contain_text("Your changes to part 1b are saved, but not submitted")
    assert "Changes not submitted" in world.text("ada", "/")
    world.run_out_the_clocks()
    page.evaluate("document.dispatchEvent(new CustomEvent('time-left', { detail: -1 }))")
    expect(page.locator(".unsubmitted")).to_contain_text(re.compile(r"do not count\.\s+1b\s*2468"))
    audit()


def test_extra_minutes_reopen_a_quiz_that_was_submitted_automatically(page, make_world):
    world = make_world("time_limit: 10\nattempts: 1")
    world.open(page).click("text=Start the quiz")
    saved(page, "1a", "1")
    world.run_out_the_clocks()
    page.reload()
    expect(page.locator("#review")).to_contain_text("Submitted automatically")
    world.policy("extra_minutes: {ada: 5}")
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text("4:")
    answer(page, "1b").fill("2")
    page.click(SUBMIT)
    expect(page.locator(".receipt")).to_be_visible()
    assert world.submitted() == [{"1a": "1", "1b": "2"}]


def test_an_old_receipt_shows_the_old_sheet(page, make_world):
    world = make_world("time_limit: 10")
    world.open(page).click("text=Start the quiz")
    numbers = page.get_by_text("Take ").text_content()
    answer(page, "1a").fill("1357")
    page.click(SUBMIT)
    expect(page.locator(".receipt")).to_be_visible()
    world.generate("--reissue", "ada")
    for _ in "before the new quiz is started", "and after":
        page.reload()
        for text in numbers, "You answered 1357", "earlier sheet":
            expect(page.locator("#review")).to_contain_text(text)
        world.post("ada", {}, "/work/hw/start")


def test_choices_writing_and_pictures_from_the_form_to_the_release(page, make_world, audit):
    world = make_world("instructions: Work **alone**.", "[sums, essay]", files=FILES)
    expect(world.open(page).locator("main")).to_contain_text("Work alone.")
    assert page.get_by_alt_text("A red square").evaluate("picture => picture.naturalWidth") == 900
    page.get_by_label("Negative").check()
    page.locator("textarea[name='2b']").fill("It rises.\n# On average.")
    audit()
    page.click(SUBMIT)
    expect(page.locator(".written")).to_have_text("It rises.\n# On average.")
    expect(page.locator(".options li").last).to_contain_text("Your choice")
    assert not [word for word in ("Give one letter", "1 points", "is-right", "Each step") if word in page.content()]
    world.policy("release: true")
    page.reload()
    expect(page.locator(".options li")).to_have_text(["Positive Right", "Negative Your choice"])
    audit()


def test_home_lists_work_by_date_with_its_state_and_mark(page, make_world, audit):
    world = make_world(f"title: Last\ndue: {LATER}")
    for name, terms in (
        ("a", "title: Undated"),
        ("b", f"title: Next\ndue: {FUTURE}"),
        ("c", f"title: Past\ndue: {PAST}"),
    ):
        world.write(f"{name}.yaml", f"exercises: [sum]\n{terms}")
        world.run("generate", f"{name}.yaml", "--out", "out")
    world.hand_in("ada", "submissions/c", q1b="1")
    world.write("submissions/b/ada/answers.txt", "1a: 1")
    world.post("ada", {"1a": "1"})
    world.open(page, path="/")
    expect(page.locator(".card .title")).to_have_text(["Past", "Next", "Last", "Undated"])
    expect(page.locator(".tags")).to_have_text(
        [
            "3 of 4 points Received by staff Closed",
            "Received by staff Open",
            "Draft, not submitted Open",
            "Not started Open",
        ]
    )
    audit()
    world.write("c.yaml", f"exercises: [sum]\ndue: {PAST}\nfeedback: on-release")
    assert not [word for word in ("Nothing was submitted", "No answer") if word in world.text("ada", "/work/c/")]


def test_fresh_numbers_say_which_exercise_keeps_its_mark(page, make_world):
    fixed = "title: Fixed\nprompt: Two and two.\nparts: {sum: {type: number, ask: Add., key: 4}}"
    world = make_world(f"due: {FUTURE}", "[sum, sum, fixed]", files={"exercises/fixed.yaml": fixed})
    world.submit("ada", {"1a": "1", "2a": "1", "3": "5"})
    world.terms(f"due: {PAST}")
    assert "secret working" in world.text("ada")
    world.policy(f"extensions: {{ada: {LATER}}}")
    world.post("ada", {"3": "4", "1a": "2"})
    assert world.draft().answers == {"1a": "2"}
    world.open(page).click(SUBMIT)
    expect(page.locator("#review")).to_contain_text("Exercise 2 was not answered on this sheet")
    page.click("text=Change your answers")
    for text in "1 is marked on this sheet alone", "2 keeps its mark", "3 has no fresh numbers":
        expect(page.locator("form.answers")).to_contain_text(f"Exercise {text}")


def test_a_copied_cookie_ends_with_its_session(page, make_world):
    world = make_world()
    copied = world.open(page).context.cookies()
    page.click("text=Sign out")
    expect(page.locator("h1")).to_have_text("Signed out")
    page.context.add_cookies(copied)
    assert page.goto(f"{world.address}/work/hw/").status == 403


def test_practice_gives_a_second_try_and_brings_back_what_was_missed(page, make_world, audit):
    world = make_world(f"due: {PAST}", "[essay, sum]", files=FILES)

    def check(number):
        answer(page, "1a").fill(number)
        page.click("text=Check my answers")

    def key():
        return str(2 * int(re.search(r"slope is (\d+)", page.content())[1]))

    world.open(page, path="/practice/essay/")
    answer(page, "1b").fill("Up it goes.")
    check("1")
    expect(page.locator("#result")).to_contain_text("try once more")
    assert not [word for word in ("Key:", "secret working", "Each step adds") if word in page.inner_text("main")]
    audit()
    check(key())
    for text in "1 of 1 point", "Up it goes.", "Model answer: Each step adds", "Gives the size", "will come back":
        expect(page.locator("main")).to_contain_text(text)

    world.restart()
    page.context.clear_cookies()
    expect(world.open(page, path="/practice/").locator(".again li")).to_have_text(["Essay"])
    audit()
    assert "To try again" not in world.text("ben", "/practice/")
    page.goto(f"{world.address}/practice/topic/other")
    check(key())
    expect(page.get_by_role("heading", name="Worked solution")).to_be_visible()
    page.click("text=All topics")
    expect(page.locator(".again")).to_have_count(0)
    expect(page.locator(".card", has_text="Essay")).to_contain_text("1 of 2 right")


def test_practice_with_no_class_keeps_progress_in_the_browser_and_runs_public_tests(page, make_world):
    world = make_world(is_class=False)
    page.goto(f"{world.address}/practice/fit-ols/1/")
    page.fill("textarea.code", "def fit_ols(X, y):\n    return 0")
    page.click("text=Run the public tests")
    expect(page.locator("#public-1 .cases .failed").first).to_be_visible()
    page.fill("textarea.code", "")
    page.click("text=Show the solution")
    expect(page.get_by_role("heading", name="Worked solution")).to_be_visible()
    world.restart()
    page.goto(f"{world.address}/practice/")
    expect(page.locator(".again li")).to_have_text(["Write a least-squares solver"])


def test_a_wide_table_scrolls_and_a_long_formula_breaks_on_a_phone(page, make_world, audit):
    row = "| df | " + " | ".join(f"0.{n}00" for n in range(9)) + " |"
    wide = f"title: Wide\nprompt: |\n  {row}\n  {'|---' * 10}|\n  {row}\n\n  $$a = {' = '.join(['1000 + 2000'] * 6)} = 11.3$$\nparts: {{a: {{type: number, ask: Go., key: 1}}}}"
    make_world(exercises="[wide]", files={"exercises/wide.yaml": wide}).open(page)
    audit()
    page.locator(".scroll:has(table)").evaluate("table => table.scrollLeft = table.scrollWidth")
    for target in page.locator("td").first, page.locator("td").last, page.locator("mn", has_text="11.3"):
        box = target.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 360
