import pytest

from grader.generate.check import check


def spec(key, fields=""):
    return f"variables: {{p_value: {key}}}\nparts: {{p_value: {{type: number, ask: Say., {fields}}}}}"


@pytest.mark.parametrize(
    ("key", "fields", "right", "wrong"),
    [
        ("1.234e-34", "", ["< 2.2e-16", "<2e-16", "<2e-16 ***", "p-value: < 2.2e-16", "0.000", "0.0", "p < 0.001", "p < .001", "1.2e-34", "1.23e-34", "np.float64(1.2340000001e-34)", "less than 0.0001"], ["< 1e-40", "2.2e-16", "1.3e-34", "1.2e-33", "0.001", "-1.2e-34"]),
        ("0.0003", "", ["0.000", "<0.001", "3e-04"], ["0.0000", "< 2e-16", "< 0.0001", "0.001"]),
        ("0.0008", "", ["0.001", "<0.001", "0.0008"], ["0.000", "0"]),
        ("0.02341", "", ["0.023", "0.0234", "0.02341 *", "2.34e-02", "p = 0.023"], ["0.02", "0.024", "0.0235", "0.000", "< 0.001"]),
        ("0.02341", "places: 4", ["0.0234"], ["0.023", "0.000"]),
        ("1.234e-34", "figures: 3", ["<2e-16", "0.000", "1.2e-34"], ["1.3e-34"]),
        ("10**-400", "", ["<2e-16", "0.0"], ["1e-300"]),
    ],
)  # fmt: skip
def test_a_p_value_is_right_as_software_prints_it(exercise, key, fields, right, wrong):
    loaded = exercise(spec(key, fields))
    variant = loaded.draw(1)
    verdicts = {text: variant.mark({"p_value": text}).parts["p_value"].verdict for text in right + wrong}
    assert verdicts == dict.fromkeys(right, "correct") | dict.fromkeys(wrong, "incorrect")
    assert not check(loaded, 1).faults


@pytest.mark.parametrize("typed", ["< 0.05", "p < 1", "> 0", "< 0"])
def test_a_loose_bound_earns_nothing(exercise, typed):
    assert exercise(spec("1e-20")).draw(1).mark({"p_value": typed}).parts["p_value"].verdict == "invalid"


@pytest.mark.parametrize(
    ("key", "fields"),
    [("1.234e-34", "figures: 3"), ("sqrt(2)", "places: 25"), ("(7/3)**40", "exact: true")],
)
def test_check_objects_to_a_key_that_nobody_could_type(exercise, key, fields):
    [fault] = check(exercise(spec(key, f"p_value: false, {fields}")), 1).faults.values()
    assert "nobody could type" in fault.message


def test_a_bound_can_follow_from_a_slip(exercise):
    variant = exercise("""
        variables: {t: 2, p_value: 1 / t**6}
        parts: {t: {type: number, ask: a}, p_value: {type: number, ask: b}}
    """).draw(1)
    scores = [variant.mark({"t": t, "p_value": "p < 0.001"}).parts["p_value"].score for t in ("2", "3", "7")]
    assert scores == [0, 0, 0.5]
