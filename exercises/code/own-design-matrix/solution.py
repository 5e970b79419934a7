import pandas as pd


def design_matrix(frame):
    numeric = list(frame.select_dtypes("number").columns)
    if << missing == 'drop' >>:
        frame = frame.dropna()
    elif << missing == 'raise' >>:
        if frame.isna().to_numpy().any():
            raise ValueError("the frame has missing values")
    else:
        frame = frame.fillna(frame[numeric].<< missing >>())

    inputs = {}
    for name in numeric:
        x = frame[name].astype(float)
        if << scaling == 'none' >>:
            inputs[name] = x
        elif << scaling == 'centre' >>:
            inputs[name] = x - x.mean()
        elif << scaling == 'standard' >>:
            inputs[name] = (x - x.mean()) / x.std()
        else:
            inputs[name] = (x - x.min()) / (x.max() - x.min())

    dummies = {}
    for name in frame.columns.drop(numeric):
        words = frame[name].to_numpy(dtype=str)
        levels = sorted(set(words))
        if << baseline == 'first' >>:
            baseline = levels[0]
        elif << baseline == 'last' >>:
            baseline = levels[-1]
        elif << baseline == 'commonest' >>:
            baseline = max(levels, key=list(words).count)
        else:
            baseline = words[0]
        for level in levels:
            if level != baseline:
                if << coding == 'zero' >>:
                    dummies[f"{name}={level}"] = 1.0 * (words == level)
                else:
                    dummies[f"{name}={level}"] = 1.0 * (words == level) - (words == baseline)

    if << terms == 'squares' >>:
        products = {f"{a}^2": inputs[a] ** 2 for a in numeric}
    elif << terms == 'pairs' >>:
        products = {f"{a}:{b}": inputs[a] * inputs[b] for i, a in enumerate(numeric) for b in numeric[i + 1 :]}
    else:
        products = {f"{a}:{d}": inputs[a] * dummies[d] for a in numeric for d in dummies}
    if << intercept_first >>:
        columns = {"intercept": 1.0, **inputs, **dummies, **products}
    else:
        columns = {**inputs, **dummies, **products, "intercept": 1.0}
    return pd.DataFrame(columns, index=frame.index)
