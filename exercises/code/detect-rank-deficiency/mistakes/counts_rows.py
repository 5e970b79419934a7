def has_unique_fit(X):
    return len(X) >= X.shape[1] + 1


def redundant_inputs(X):
    kept = []
    for j in range(X.shape[1]):
        if has_unique_fit(X[:, [*kept, j]]):
            kept.append(j)
    return [j for j in range(X.shape[1]) if j not in kept]
