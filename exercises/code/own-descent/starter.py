import numpy as np


def descend(gradient, start, rate, steps, penalty=0, tolerance=0, cap=np.inf, momentum=0, decay=0):
    """Return << {'last': 'the last point', 'mean': 'the mean of all the points', 'path': 'all the points'}[result] >> that gradient descent visits.

    Your sheet has the whole contract.
    """
    raise NotImplementedError
