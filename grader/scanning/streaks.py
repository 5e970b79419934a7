"""Taking out the grey line that dirt on a scanner's glass draws down every page."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from grader.scanning.locating import Floats

_BAND = 24
"""The rows of a cut-out that are averaged, over which even a skewed streak stays in its column."""
_STEEPEST = 0.06
_FAINTEST, _DARKEST = 0.04, 0.35
"""The darkness of a streak. A darker line is left for staff to see."""


def without_streak(dark: Floats) -> Floats:
    """The cut-out, less a faint straight line from its very top to its very bottom if it has one."""
    height, width = dark.shape
    bands = dark[: height - height % _BAND].reshape(-1, _BAND, width).mean(axis=1)
    reach = round(_STEEPEST * height / 2)
    slopes = np.arange(-2 * reach, 2 * reach + 1) / height
    shifts = np.rint(np.outer(slopes, (np.arange(len(bands)) + 0.5) * _BAND - height / 2)).astype(int)
    shifted = sliding_window_view(np.pad(bands, ((0, 0), (reach, reach))), width, axis=1)
    # By slope and column, the darkness that a line has all the way down. Print and writing only add to that.
    least = shifted[np.arange(len(bands)), shifts + reach].min(axis=1)
    thin = least[:, 4:-4] - np.maximum(least[:, :-8], least[:, 8:])
    slope, column = np.unravel_index(thin.argmax(), thin.shape)
    if not _FAINTEST < (shade := thin[slope, column]) < _DARKEST:
        return dark
    rows = np.arange(height)[:, None]
    columns = np.rint(column + 4 + slopes[slope] * (rows - height / 2)).astype(int) + np.arange(-2, 3)
    streak = rows, columns.clip(0, width - 1)
    dark = dark.copy()
    dark[streak] = np.maximum(0, dark[streak] - 1.5 * shade)
    return dark
