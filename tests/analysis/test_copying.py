import random
from itertools import count

import pytest
from classroom import Classroom

from grader.analysis.coincidence import AnswerScript, coincidences

HOMEWORK = """\
exercises:
  - predict-sales
  - normal-equations
  - {pick: 1, from: [count-dummies, singular-design]}
  - interaction-effect
"""


def letters(chance):
    return [chance.choice("ABCD") for _ in range(3)]


def small_numbers(chance):
    """Each part settles the next, so three matches are no more telling than one."""
    n = chance.randint(2, 9)
    return [n, n - 1, 2 * n]


def lopsided(chance):
    return [int(chance.expovariate(0.5)), chance.choice("AAAB")]


def usual(chance):
    return [chance.randrange(300), chance.randrange(20)]


def simulate(kind, exercises, students, seed):
    """An honest class. A wrong answer looks like a key, and a weak student's whole exercise often like another draw."""
    chance = random.Random(seed)

    def draw(exercise):
        return {(exercise, str(part)): key for part, key in enumerate(kind(chance))}

    def script():
        keys, wrong, skill = {}, {}, chance.random()
        for exercise in map(str, range(exercises)):
            keys |= draw(exercise)
            if chance.random() > skill:
                wrong |= {part: value for part, value in draw(exercise).items() if value != keys[part]}
        return AnswerScript(keys, wrong, wrong)

    return [script() for _ in range(students)], lambda exercise: (draw(exercise) for _ in count())


def copied(script, source):
    answers = source.keys | source.wrong
    wrong = {part: value for part, value in answers.items() if value != script.keys[part]}
    return AnswerScript(script.keys, wrong, wrong)


@pytest.mark.parametrize("kind", [letters, small_numbers, lopsided, usual])
def test_nobody_in_a_large_honest_class_is_flagged(kind):
    assert list(coincidences(*simulate(kind, 6, 2000, seed=1))) == []


@pytest.mark.parametrize("kind", [small_numbers, lopsided])
def test_false_alarms_in_small_classes_are_rare(kind):
    classes = 150
    alarms = sum(len(list(coincidences(*simulate(kind, 5, 8, seed)))) for seed in range(classes))
    assert alarms <= 0.01 * classes


@pytest.mark.parametrize(
    ("kind", "exercises", "students"), [(usual, 3, 3), (usual, 3, 30), (usual, 4, 2000), (small_numbers, 16, 500)]
)
def test_a_copier_is_found_with_their_source(kind, exercises, students):
    scripts, draws = simulate(kind, exercises, students, seed=2)
    scripts[1] = AnswerScript(scripts[1].keys, {})
    scripts[0] = copied(scripts[0], scripts[1])
    assert [(found.student, found.classmate) for found in coincidences(scripts, draws)] == [(0, 1)]


def test_copying_a_classmates_slips_too_hides_nothing():
    scripts, draws = simulate(usual, 5, 100, seed=3)
    slips = {("0", "0"): -1, ("1", "1"): -2, ("4", "0"): -3}
    scripts[1] = AnswerScript(scripts[1].keys, slips)
    scripts[0] = copied(scripts[0], scripts[1])
    (found,) = coincidences(scripts, draws)
    assert (found.student, found.classmate, set(found.shared)) == (0, 1, set(slips))


def test_two_who_copy_a_weak_classmate_are_both_traced_to_them():
    scripts, draws = simulate(usual, 5, 300, seed=5)
    scripts[0] = AnswerScript(
        scripts[0].keys, {part: -key - 1 for part, key in scripts[0].keys.items() if part[0] != "0"}
    )
    scripts[1:3] = [copied(script, scripts[0]) for script in scripts[1:3]]
    assert [(found.student, found.classmate) for found in coincidences(scripts, draws)] == [(1, 0), (2, 0)]


def test_keys_that_are_common_in_the_class_stay_common_when_the_spec_is_widened():
    scripts, _ = simulate(small_numbers, 3, 100, seed=4)
    _, wider = simulate(usual, 3, 0, seed=4)
    assert list(coincidences(scripts, wider)) == []


def test_students_who_type_one_number_everywhere_are_not_flagged(tmp_path):
    students = [f"s{number}" for number in range(30)]
    names = [f"digit{number}" for number in range(12)]
    room = Classroom(tmp_path, students=students, assignment=f"exercises: [{', '.join(names)}]")
    for name in names:
        spec = "variables:\n  n: between(0, 3)\nparts:\n  n: {type: number, ask: Type << n >>.}"
        room.write(f"exercises/{name}.yaml", f"title: Digit\nprompt: A digit.\n{spec}")
    room.generate()
    for number, (student, keys) in enumerate(room.keys().items()):
        room.hand_in(student, **{label: "0" if number < 2 else (int(key) + 5) for label, key in keys.items()})
    room.grade()
    assert room.attention() == []


def test_a_copied_homework_is_flagged_with_evidence_and_costs_no_marks(tmp_path):
    students = [f"s{number}" for number in range(12)]
    room = Classroom(tmp_path, students=students, assignment=HOMEWORK)
    room.generate()
    for student in students:
        room.hand_in(student)
    room.write("in/s3/answers.txt", room.read("in/s7/answers.txt").replace("\n3c: ", "\n# "))
    room.grade()
    (flag,) = [item for item in room.results()["attention"] if item["kind"] == "classmate-keys"]
    assert flag["student"] == "s3"
    assert "s7's keys" in flag["message"] and f"1: {room.keys()['s7']['1']};" in flag["message"]
    assert flag["id"] in room.read("res/report.html")
    assert "s7" not in room.read("res/feedback/s3.html").partition("</style>")[2]
    marked = room.results()["students"]["s3"]
    assert marked["score"] == pytest.approx(sum(part["score"] for part in marked["parts"].values()))

    room.write("hw.policy.yaml", f"dismiss: [{flag['id']}]")
    room.write("roster.csv", room.read("roster.csv").replace("s0,S0 Sample\n", ""))
    room.grade()
    assert ("classmate-keys", "s3") not in room.attention()
