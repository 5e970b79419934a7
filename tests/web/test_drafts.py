"""How posts from pages of any age are merged into a draft, with scripts off."""

import io
import random

import pytest
from rulebook.world import FUTURE
from web.harness import hours

from grader.web.drafts import DraftChange, VersionedDraft


def test_one_fetched_page_can_post_again_and_again(make_world):
    world = make_world()
    world.post("ada", {"1a": "1"})
    post = world.form()
    for fields, expected in (
        ({"1a": "2"}, {"1a": "2"}),
        ({"1b": "3"}, {"1a": "2", "1b": "3"}),
        ({"1a": "1", "1b": ""}, {"1a": "1"}),
    ):
        post(fields | {"action": "save"})
        assert world.draft().answers == expected
    post({"1b": "4", "action": "submit"})
    post({"1a": "5", "action": "submit"})
    assert world.submitted() == [{"1a": "1", "1b": "4"}, {"1a": "5", "1b": "4"}]


def test_an_old_post_that_is_sent_again_changes_nothing(make_world):
    world = make_world()
    old, fields = world.form(), {"1a": "4 or 5", "1b": "", "action": "submit"}
    old(fields)
    world.post("ada", {"1a": "4", "1b": "9"})
    assert "another tab" in old(fields).text
    assert (world.draft().answers, world.submitted()) == ({"1a": "4", "1b": "9"}, [])


def test_a_refused_field_does_not_cost_the_others(make_world):
    world = make_world(exercises="[sum, fit-ols]")
    refused = world.form()({"1a": "7", "2": "x = 1", "upload-2": (io.BytesIO(b""), "solver.py"), "action": "submit"})
    assert (refused.status_code, world.draft().answers, world.draft().files) == (
        422,
        {"1a": "7"},
        {"solver.py": "x = 1"},
    )
    refused = world.form()({"1a": "8" * 5001, "1b": "9"})
    assert (refused.status_code, world.draft().answers) == (413, {"1a": "7", "1b": "9"})
    assert "8" * 5001 in refused.text
    refused = world.form()({"1a": "24680", "upload-2": (io.BytesIO(b" " * 3 * 2**20), "solver.ipynb")})
    assert (refused.status_code, "1a: 24680" in refused.text) == (413, True)
    assert world.submitted() == []


@pytest.mark.parametrize(
    ("opened", "sent", "rule", "asks"),
    [
        (None, -1, f"closes: {FUTURE}", True),
        (None, -1, "late: {per_day: 10%, grace_minutes: 120}", False),
        (-1, -2, "late: {per_day: 10%}", False),
        (-1, -30, "late: {per_day: 10%}", True),
    ],
)
def test_a_form_asks_only_of_a_cost_that_it_did_not_warn_of(make_world, opened, sent, rule, asks):
    world = make_world(f"due: {hours(opened or 1)}\n{rule}")
    post = world.form()
    world.terms(f"due: {hours(sent)}\n{rule}")
    assert ("Submit it late" in post({"1a": "1", "action": "submit"}).text) == asks
    assert len(world.submitted()) == (not asks)


@pytest.mark.parametrize("seed", range(30))
def test_a_page_never_drops_an_answer_that_it_has_not_seen(seed):
    chance, draft, pages = random.Random(seed), VersionedDraft(), []
    for step in range(40):
        if not pages or chance.random() < 0.3:
            pages.append((f"page {step}", draft.version, dict(draft.entries), set(draft.entries.values())))
        name, version, shown, seen = chance.choice(pages[-3:])
        edited = chance.choice("abc")
        shown[edited] = chance.choice(["", f"typed at {step}", f"typed at {step}"])
        seen.add(shown[edited])
        before, (draft, unseen) = (
            draft,
            draft.merged(DraftChange({each: shown.get(each, "") for each in "abc"}, version, name)),
        )
        assert not shown[edited] or draft.entries[edited] == shown[edited]
        for entry, text in before.entries.items():
            if text not in seen:
                assert text in (draft.entries.get(entry), draft.displaced.get(entry))
                assert entry in unseen
