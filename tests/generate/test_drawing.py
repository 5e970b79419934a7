import hashlib
import json
import pickle
from functools import partial

import pytest

import grader
from grader.answers.question import Irreconcilable
from grader.errors import UserError
from grader.generate.batches import draw_each
from grader.generate.frozen import freeze, thaw
from grader.issuing.migration import fit
from grader.issuing.pairing import Pairing


def test_a_draw_comes_from_sha256_alone(exercise):
    variant = exercise("variables: {a: 'between(0, 999999)'}\nparts: {a: {type: number, ask: a}}").draw(7)
    assert variant.keys["a"] == str(int.from_bytes(hashlib.sha256(b"7/0/a/0").digest()) % 10**6)


def test_each_variable_has_its_own_stream(exercise):
    spec = "variables: {%s b: 'between(1, 999)'}\nparts: {b: {type: number, ask: a}}"
    assert exercise(spec % "").draw(3).keys == exercise(spec % "a: 'between(1, 5)',").draw(3).keys


def test_options_never_repeat_and_parts_shuffle_apart(exercise):
    choice = "{type: choice, ask: a, options: [{text: << m - 1 >>, correct: true}, $2$, 9]}"
    drawn = exercise(f"variables: {{m: 'between(2, 5)'}}\nparts: {{p: {choice}, q: {choice}}}")
    variants = [drawn.draw(seed) for seed in range(120)]
    assert {variant.scope["m"] for variant in variants} == {2, 4, 5}
    assert len({tuple(variant.keys.values()) for variant in variants}) == 9


def test_a_mistake_is_never_marked_right(exercise):
    drawn = exercise("""
        variables: {a: 'between(1, 3)', b: 'between(1, 3)'}
        parts: {p: {type: number, ask: a, key: a * b, mistakes: [{key: a + b, feedback: x}, {key: a, when: b > 1, feedback: y}]}}
    """)
    pairs = {(variant.scope["a"], variant.scope["b"]) for variant in map(drawn.draw, range(150))}
    assert pairs == {(a, b) for a in (1, 2, 3) for b in (1, 2, 3)} - {(2, 2)}


def test_a_mistake_within_the_noise_of_a_huge_key_is_drawn_again(exercise):
    drawn = exercise("""
        variables: {gap: 'choice([1, 10**15])'}
        parts: {p: {type: number, ask: a, key: 10**18, mistakes: [{key: 10**18 + gap, feedback: x}]}}
    """)
    assert {drawn.draw(seed).scope["gap"] for seed in range(20)} == {10**15}


def test_an_exercise_can_be_sent_to_another_process():
    original = grader.load("normal-equations")
    assert pickle.loads(pickle.dumps(original)).draw(5).keys == original.draw(5).keys


SPEC = """
symbols: [t]
variables:
  a: between(1, 9)
  row: choice([['cats', 4], ['birds', 3]])
  term: choice([t, sqrt(2) * t**2, 1/3])
  price: 5
  total: a * price
prompt: Buy << a >> << row[0] >> at << price >>. Ignore << term >>.
parts:
  total: {type: number, ask: Cost?, places: 1}
  legs: {type: number, ask: Legs?, key: 'row[1]'}
  colour:
    type: choice
    ask: Colour?
    options:
      - {text: The sky is blue, correct: true}
      - {text: Grass is purple}
      - {text: Snow is black}
"""


@pytest.fixture(params=["from a copy", "with no copy"])
def after_edit(request, exercise):
    return partial(_after_edit, exercise, request.param == "from a copy")


def _after_edit(exercise, has_copy, *edits, seed=1):
    issued = exercise(SPEC)
    before = issued.draw(seed)
    text = SPEC
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    today, frozen = exercise(text), json.loads(json.dumps(freeze(before)))
    return before, thaw(today, frozen, Pairing(issued, frozen)) if has_copy else fit(today, frozen)


SKY, GRASS = "      - {text: The sky is blue, correct: true}\n", "      - {text: Grass is purple}\n"


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "edits",
    [
        [("between(1, 9)", "between(100, 900)")],
        [("between(1, 9)", "choice([50, 60])"), ("prompt:", "require: [a > 10]\nprompt:")],
        [("[['cats', 4], ['birds', 3]]", "[['ants', 6]]")],
        [("Buy << a >>", "Please buy << a >>, yes << a >>,"), ("Ignore << term >>.", "")],
        [("variables:", "variables:\n  unused: between(1, 5)")],
        [(SKY + GRASS, GRASS + SKY)],
        [(SKY + GRASS, GRASS + SKY), ("sky is blue", "sky is pale blue")],
        [("The sky is blue", "Skies look azure")],
        [(SKY, "      - {text: Coal is white}\n" + SKY)],
        [("  legs:", "  new: {type: number, ask: New?, key: 1}\n  legs:")],
    ],
)
def test_an_edit_changes_no_issued_number(after_edit, edits, seed):
    before, after = after_edit(*edits, seed=seed)
    assert after.keys == before.keys
    assert [after.scope[name] for name in ("a", "row", "term")] == [before.scope[name] for name in ("a", "row", "term")]


def test_a_corrected_key_changes_the_marks(after_edit):
    before, after = after_edit(
        ("a * price", "a * price + 1"),
        (SKY, "      - {text: The sky is blue}\n"),
        ("purple}", "purple, correct: true}"),
    )
    assert [part.verdict for part in after.mark(before.keys).parts.values()] == ["incorrect", "correct", "incorrect"]
    assert after.questions["colour"].form.options == before.questions["colour"].form.options


def test_a_key_corrected_inside_a_drawn_row_is_used(after_edit):
    keys = {
        after.scope["row"][0]: after.keys["legs"] for _, after in (after_edit(("3]]", "2]]"), seed=s) for s in range(8))
    }
    assert keys == {"cats": "4", "birds": "2"}


def test_the_rounding_that_the_sheet_asked_for_still_counts(after_edit):
    before, after = after_edit(("places: 1", "places: 3"), ("a * price", "a * price + 0.044"))
    assert after.mark(before.keys).parts["total"].verdict == "correct"
    assert after.instruction("total") == "Round to 1 decimal place."


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (("price: 5", "price: 6"), "`price` was printed as 5 and would now be 6"),
        (("<< price >>", "<< 200 * price >>"), "would now print `200 * price`"),
        (("between(1, 9)", "10 * between(1, 9)"), "`a` was printed"),
        (("a * price", "a * price * between(1, 2)"), None),
        (("  legs:", "  feet:"), "part 'legs' is gone"),
        ((GRASS, ""), "is gone"),
    ],
)
def test_an_edit_that_changes_the_question_is_never_marked(after_edit, edit, says):
    if says:
        with pytest.raises(Irreconcilable, match=says.replace("*", r"\*")):
            after_edit(edit)
    else:
        before, after = after_edit(edit)
        assert after.mark(before.keys).parts["total"].verdict == "error"
        assert after.mark(before.keys).score is None


def test_what_follows_from_a_few_choices_is_shared_only_by_draws_that_made_them(exercise):
    drawn = exercise("""
        variables:
          flag: choice([1, true])
          row: "choice([{'n': 2}, {'n': 3}])"
          wide: between(1, 1000)
          word: f'{flag} {row.n}'
          total: row.n * wide
        parts: {total: {type: number, ask: << word >>}}
    """)
    scopes = [drawn.draw(seed).scope for seed in range(40)]
    for scope in scopes:
        assert scope["word"] == f"{'yes' if scope['flag'] is True else 1} {scope['row']['n']}"
        assert scope["total"] == scope["row"]["n"] * scope["wide"]
    assert len({id(scope["word"]) for scope in scopes}) == 4
    assert pickle.loads(pickle.dumps(drawn)).draw(5).keys == drawn.draw(5).keys


SHARED_AND_NOT = """
    variables:
      a: between(2, 5)
      b: between(3, a)
      c: between(0, 3)
      wide: between(1, 1000)
      share: 12 / c
    require: a > 2
    prompt: $<< a >>x + << -c >>y$ and << [[a, c]] >> of << wide >>
    parts:
      p: {type: number, ask: << b >>, key: a * c, mistakes: [{key: '0', feedback: x}, {key: share, feedback: y}]}
      q: {type: choice, ask: a, options: [{text: << a >>, correct: true}, << c + 1 >>, none]}
    solution: << fixed(share + a, 2) >>
"""


def test_a_variant_does_not_depend_on_what_was_drawn_before_it_or_with_it(exercise):
    """`b` and `share` have no value on some tries, which are then thrown away for another reason."""
    seeds = [*range(40), 0]
    together = draw_each(exercise(SHARED_AND_NOT), seeds)
    for seed, variant in zip(seeds, together, strict=True):
        alone = exercise(SHARED_AND_NOT).draw(seed)
        assert (freeze(variant), variant.keys) == (freeze(alone), alone.keys)
        assert [str(variant.prompt), str(variant.solution)] == [str(alone.prompt), str(alone.solution)]


def test_a_variant_thaws_the_same_whatever_was_drawn_or_thawed_before_it(exercise):
    spec = """
        variables:
          flag: choice([1, true, '1'])
          row: "choice([{'n': 2, 'key': 5}, {'n': 3, 'key': %d}])"
          wide: between(1, 1000)
          word: f'{flag == "1"} {flag} {row.n}'
          total: row.key * wide
          twice: 2 * row.key
        parts: {total: {type: number, ask: << word >>}, twice: {type: number, ask: a}}
    """
    issued, corrected = exercise(spec % 7), exercise(spec % 8)
    for seed in range(40):
        frozen = json.loads(json.dumps(freeze(issued.draw(seed))))
        flag, row, wide = (frozen["draws"][name][0] for name in ("flag", "row", "wide"))
        word = f"{'yes' if flag == '1' else 'no'} {'yes' if flag is True else 1} {row['record']['n']}"
        for under, revision, key in (issued, None, 7), (corrected, None, 7), (corrected, Pairing(issued, frozen), 8):
            variant, key = thaw(under, frozen, revision), key if row["record"]["n"] == 3 else 5
            assert (variant.scope["word"], variant.keys) == (word, {"total": str(key * wide), "twice": str(2 * key)})


def test_a_fault_among_many_draws_names_its_seed(exercise):
    drawn = exercise("variables: {a: 'between(1, 9)'}\nverify: a != 4\nparts: {a: {type: number, ask: a}}")
    seed = next(n for n in range(99) if int.from_bytes(hashlib.sha256(b"%d/0/a/0" % n).digest()) % 9 == 3)
    with pytest.raises(UserError, match=rf"`a != 4` is false.*\(seed {seed}\)"):
        draw_each(drawn, range(99))
