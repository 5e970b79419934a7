import numpy as np


def fit(X, y, << third >>, penalty=0):
    if << third == 'weight' >>:
        w = weight
    elif << third == 'sd' >>:
        w = 1 / sd**2
    else:
        w = 1 / variance
    if << centre == 'zero' >>:
        Z = X
    elif << centre == 'mean' >>:
        Z = X - np.mean(X, axis=0)
    elif << centre == 'weighted mean' >>:
        Z = X - np.average(X, axis=0, weights=w)
    else:
        Z = X - X.min(axis=0)
    A = np.column_stack([np.ones(len(X)), Z])
    if << penalised == 'by spread' >>:
        costs = penalty * np.append(0, X.var(axis=0))
    else:
        costs = np.full(A.shape[1], << 'len(X) * penalty' if penalised == 'by rows' else 'penalty' >>)
        if << penalised != 'all' >>:
            costs[0] = 0

    root = np.sqrt(w)
    rows = np.vstack([A * root[:, None], np.diag(np.sqrt(costs))])
    target = np.append(y * root, np.zeros(len(costs)))
    if << singular == 'raise' >>:
        if np.linalg.matrix_rank(rows) < len(costs):
            raise ValueError("the coefficients are not unique")
    elif << singular == 'none' >>:
        if np.linalg.matrix_rank(rows) < len(costs):
            return None
    if << singular == 'drop' >>:
        kept = []
        for j in range(len(costs)):
            if np.linalg.matrix_rank(rows[:, [*kept, j]]) > len(kept):
                kept.append(j)
        beta = np.zeros(len(costs))
        beta[kept] = np.linalg.lstsq(rows[:, kept], target, rcond=None)[0]
    else:
        beta = np.linalg.lstsq(rows, target, rcond=None)[0]

    if << extra == 'fitted' >>:
        second = A @ beta
    elif << extra == 'residuals' >>:
        second = y - A @ beta
    else:
        second = w @ (y - A @ beta) ** 2<< ' + costs @ beta**2' if extra == 'objective' else '' >>
    if << not intercept_first >>:
        beta = np.roll(beta, -1)
    return beta, second
