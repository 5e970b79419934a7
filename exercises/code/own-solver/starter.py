import numpy as np


def fit(X, y, << third >>, penalty=0):
    """Return a pair: the coefficients, intercept << 'first' if intercept_first else 'last' >>, and the << {'fitted': 'fitted values', 'residuals': 'residuals', 'rss': 'weighted sum of squares', 'objective': 'least value of L'}[extra] >>.

    Your sheet has the whole contract.
    """
    raise NotImplementedError
