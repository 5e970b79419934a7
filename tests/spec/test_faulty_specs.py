import pytest

import grader

PART = "parts:\n  a: {type: number, ask: Say., key: 1}\n"


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (PART + "solutoin: x", 3, "Did you mean 'solution'"),
        (PART + "title: a\ntitle: b", 4, "given twice, here and on line 3"),
        ("parts:\n  a:\n    type: number\n    ask: x\n    key: 1\n    plases: 2", 6, "Did you mean 'places'"),
        ("parts:\n  a:\n    type: nubmer\n    ask: x", 3, "Did you mean 'number'"),
        ("parts:\n  a:\n    type: number\n    key: 1", 2, "needs the field 'ask'"),
        ("parts:\n  a:\n    ask: x", 2, "needs the field 'type'"),
        ("variables: {slope: 1}\nparts:\n  slop: {type: number, ask: x}", 3, "Did you mean 'slope'"),
        ("parts:\n  a: {type: number, ask: x, key: 1, places: 2, figures: 2}", 2, "at most one"),
        ("parts:\n  a: {type: number, ask: x, key: 1, places: two}", 2, "whole number"),
        ("parts:\n  a: {type: number, ask: x, key: 1, points: -1}", 2, "negative"),
        ("parts:\n  a: {type: number, ask: First, then, key: 1}", 2, "a comma ends a value"),
        ("parts:\n  a: {type: expression, ask: x, key: 1}", 2, "needs `symbols`"),
        ("parts:\n  a: {type: code, ask: x, file: s.py, tests: gone.py}", 2, "no file 'gone.py'"),
        (PART + 'prompt: "$\\beta$"', 3, "single quotes"),
        (PART + 'prompt: "$\\hat x$"', 3, "single quotes"),
        (PART + "prompt: |\n  One.\n\n  << sloop >>", 6, "no variable 'sloop'"),
        (PART + "prompt: |\n  One.\n  << 1", 5, "no `>>`"),
        (PART + "prompt: << between(1, 2) >>", 3, "under `variables`"),
        (PART + "variables:\n  b: c\n  c: 1", 4, "before it is defined"),
        (PART + "variables:\n  b: [1, 2] * 3", 4, "single quotes"),
        (PART + "variables:\n\tb: 1", 4, "spaces, not tabs"),
        (PART + "topics: " + "[" * 5000, 3, "nesting"),
    ],
)
def test_a_fault_has_a_line_and_a_mend(exercise, text, line, says):
    with pytest.raises(grader.UserError) as caught:
        exercise(text)
    assert f"sample.yaml:{line}: " in str(caught.value)
    assert says in str(caught.value)


def test_aliases_cannot_blow_a_file_up(exercise):
    levels = "".join(f"  l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]\n" for n in range(1, 12))
    with pytest.raises(grader.UserError, match="limits"):
        exercise(f"{PART}variables:\n  l0: &l0 [1]\n{levels}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spec_saved_on_windows_reads_the_same(tmp_path, encoding):
    text = "title: Café\r\nprompt: £5\r\nparts:\r\n  a: {type: vector, ask: é, key: [0.10, 2]}\r\n"
    (tmp_path / "s.yaml").write_bytes(text.encode(encoding))
    variant = grader.load(tmp_path / "s.yaml").draw(1)
    assert (str(variant.title), str(variant.prompt), variant.keys) == ("Café", "£5", {"a": "[0.1, 2]"})


def test_a_spec_pasted_from_a_web_page_reads_the_same(tmp_path):
    text = "title:\xa0T\nprompt: P\nparts:\n\xa0\xa0a: {type:\xa0Number,\xa0ask: A, key: 2}\n"
    (tmp_path / "S.YAML").write_text(text, encoding="utf-8")
    assert grader.load(tmp_path / "S.YAML").draw(1).keys == {"a": "2"}


def test_an_unknown_id_offers_the_nearest():
    with pytest.raises(grader.UserError, match="Did you mean 'predict-sales'"):
        grader.load("predict-sale")
