import re

import pytest
from classroom import betahat_in_process  # noqa: F401

import grader
from grader.generate.check import check

FAULTY = {
    "undefined key": ("variables:\n  x: choice([1, 2], size=3)\n  b: ols(x, [1, 2, 4]).coefficients\nparts: {b: {type: vector, ask: a}}", 3, "cannot be worked out"),
    "false verify": ("variables: {a: 'between(1, 20)'}\nverify:\n  - a != 13\nparts: {a: {type: number, ask: a}}", 3, "is false"),
    "rare require": ("variables: {a: 'between(1, 900)'}\nrequire:\n  - a > 0\n  - a == 7\nparts: {a: {type: number, ask: a}}", 4, "almost no draw"),
    "no rule": ("variables: {a: 'between(1, 9)'}\nparts:\n  p: {type: number, ask: a, key: 1/a}", 3, "more than 4 places"),
    "loose rule": ("variables: {a: 'between(1, 900)'}\nparts:\n  p: {type: number, ask: a, key: 1/a, places: 2}", 3, "0 passes"),
    "wrong shape": ("parts:\n  p: {type: number, ask: a, key: [1, 2]}", 2, "should be a number"),
    "key not accepted": ("parts:\n  p: {type: number, ask: a, key: 1, accept: answer > 1}", 2, "does not meet"),
    "no right option": ("parts:\n  p: {type: choice, ask: a, options: [x, y]}", 2, "no option is right"),
    "two right options": ("parts:\n  p: {type: choice, ask: a, options: [{text: x, correct: true}, {text: y, correct: true}, z]}", 2, "several"),
    "mistake is the key": ("variables: {a: 'between(1, 9)'}\nparts:\n  a:\n    type: number\n    ask: a\n    mistakes:\n      - {key: 2*a - a, feedback: x}", 7, "equals the key"),
    "option starved": (
        """variables: {n: 5, p: 'between(1, 9)'}
parts:
  rank: {type: number, ask: a, key: 'min(n, p)', mistakes: [{key: n, feedback: x}]}
  singular:
    type: choice
    ask: b
    options:
      - {text: singular, correct: p > n}
      - {text: fine, correct: p <= n}""",
        8,
        "never right",
    ),
    "mistake is the key when it applies": ("variables: {a: 'between(1, 9)'}\nparts:\n  a: {type: number, ask: a, mistakes: [{key: a, when: a > 6, feedback: x}]}", 3, "whenever its `when`"),
    "shown rounded beside its source": ("variables: {a: 'between(1, 9)', b: a / 3}\nprompt: << a >> << round(b, 2) >>\nparts: {y: {type: number, ask: a, key: 30 * b}}", 2, "uses it unrounded"),
    "formula left open": ("parts: {p: {type: number, ask: a, key: 1}}\nprompt: So $y = 2x here.", 2, "outside maths"),
    "broken maths": ("parts: {p: {type: number, ask: a, key: 1}}\nsolution: |\n  Fine.\n  $\\frac{1$", 4, "broken LaTeX"),
    "unknown command": ("parts:\n  p: {type: number, ask: a, key: 1, mistakes: [{key: 2, feedback: $\\betta$}]}", 2, "broken LaTeX"),
    "lost dollar": ("parts: {p: {type: number, ask: a, key: 1}}\nsolution: |\n  Fine.\n  So $\\beta = 1.", 4, "outside maths"),
    "shown rounded": ("variables: {slope: 1/3, y: slope * 30}\nprompt: The slope is << round(slope, 2) >>.\nparts: {y: {type: number, ask: a}}", 2, "uses it unrounded"),
    "shown rounded by a variable": (
        "variables:\n  slope: between(1, 9) / 3\n  shown: round(slope, 2)\nprompt: << shown >>\nparts: {y: {type: number, ask: a, key: 3 * slope}}",
        3,
        "uses it unrounded",
    ),
}  # fmt: skip

SOUND = {
    "key uses the rounded value": "variables: {s: 1/3, shown: 'round(s, 2)'}\nprompt: << shown >>\nparts: {y: {type: number, ask: a, key: 3 * shown}}",
    "key rounds it too": "variables: {s: 1/3}\nprompt: << fixed(s, 2) >>\nparts: {y: {type: number, ask: a, key: '3 * round(s, 2)'}}",
    "nothing is lost": "variables: {s: 0.5}\nprompt: << fixed(s, 2) >>\nparts: {y: {type: number, ask: a, key: 3 * s}}",
    "a guarded division": "variables: {a: 'between(0, 2)', b: 2 / a}\nrequire: [b > 0, a != 0]\nparts: {b: {type: number, ask: a}}",
    "rounded data": "variables: {x: [1, 2, 4], m: mean(x), y: 'round(m * x, 1)'}\nprompt: << x >> << y >>\nparts: {p: {type: number, ask: a, key: m + sum(y), places: 2}}",
    "habits of LaTeX": "prompt: $ \\widetilde{x} $, $\\mbox{a} \\pmb{b} \\dotsb = $ in $k\nparts: {p: {type: number, ask: a, key: 1}}",
    "exact is meant": "parts: {p: {type: number, ask: a, key: 1/3, exact: true}}",
}  # fmt: skip


@pytest.mark.parametrize(("text", "line", "says"), FAULTY.values(), ids=FAULTY)
def test_a_fault_is_found_with_its_line_and_a_seed(exercise, text, line, says):
    faults = [str(fault) for fault in check(exercise(text)).faults.values()]
    assert any(re.search(rf"sample.yaml:{line}: .*{says}.*\(seed \d+\)", fault) for fault in faults), faults


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_sound_spec_passes(exercise, text):
    assert not check(exercise(text), 40).faults


def test_the_seed_that_check_names_shows_the_fault(exercise, betahat):
    path = exercise(FAULTY["undefined key"][0]).path
    seed = re.search(r"seed (\d+)", betahat("check", path, status=1).stdout)[1]
    assert "sample.yaml:3" in betahat("show", path, "--seed", seed, status=2).stderr


def test_statistics(exercise, betahat):
    path = exercise("""
        variables: {a: 'between(1, 4)'}
        require: [a != 4]
        prompt: << a >>
        parts: {p: {type: number, ask: a, key: 'min(a, 2)'}}
    """).path
    printed = betahat("check", path, "--draws", 1000).stdout
    assert "3 distinct variants" in printed
    assert int(re.search(r"(\d+)% of tries removed: `a != 4`", printed)[1]) == pytest.approx(25, abs=4)
    assert int(re.search(r"(\d+)% of draws: the commonest", printed)[1]) == pytest.approx(67, abs=5)


def test_a_spec_that_does_not_load_is_a_fault(betahat, tmp_path):
    (tmp_path / "bad.yaml").write_text("title: a\ntitle: b\n")
    assert "bad.yaml:2" in betahat("check", "bad.yaml", status=1).stdout
    assert "no exercise" in betahat("check", "absent", status=2).stderr


def test_endless_redraws_name_the_condition(exercise):
    with pytest.raises(grader.UserError, match=r"sample.yaml:4: .*`a > 9` is false"):
        exercise(
            "variables: {a: 'between(1, 9)'}\nrequire:\n  - a > 1\n  - a > 9\nparts: {a: {type: number, ask: a}}"
        ).draw(1)
