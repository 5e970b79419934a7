"""What statsmodels prints for a prediction, pasted as an interval."""

import pytest
import statsmodels.api as sm

FRAME = sm.OLS([1, 3, 2, 5, 4], sm.add_constant([1, 2, 3, 4, 5])).fit().get_prediction([[1, 3]]).summary_frame()
ENDS = FRAME[["obs_ci_lower", "obs_ci_upper"]]


@pytest.mark.parametrize(
    ("pasted", "verdict"),
    [(FRAME, "invalid"), (FRAME.iloc[0], "invalid"), (ENDS, "correct"), (ENDS.iloc[0], "correct")],
    ids=["both intervals", "their row", "one interval", "its row"],
)
def test_one_interval_is_read_and_two_are_not_guessed_at(exercise, pasted, verdict):
    key = ENDS.iloc[0].round(2).tolist()
    spec = f"parts: {{ends: {{type: vector, ask: Predict., key: {key}, places: 2, labels: [lower, upper]}}}}"
    assert exercise(spec).draw(1).mark({"ends": str(pasted)}).parts["ends"].verdict == verdict
