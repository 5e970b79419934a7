import pandas as pd


def design_matrix(frame):
    """Return a data frame with the inputs, the dummies and the products, and the intercept << 'first' if intercept_first else 'last' >>.

    Your sheet has the whole contract.
    """
    raise NotImplementedError
