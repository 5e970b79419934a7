def centred_sums(x, y):
    dx, dy = x - x.mean(), y - y.mean()
    return dx @ dx, dx @ dy, dy @ dy


def fit_line(x, y):
    sxx, sxy, _ = centred_sums(x, y)
    return line(len(x), x.mean(), y.mean(), sxx, sxy)


def fit_from_totals(n, sum_x, sum_y, sum_xx, sum_xy):
    return line(n, sum_x / n, sum_y / n, sum_xx - sum_x**2 / n, sum_xy - sum_x * sum_y / n)


def line(n, mean_x, mean_y, sxx, sxy):
    if sxx <= 1e-12 * n * mean_x**2:
        raise ValueError("all the x are equal")
    slope = sxx / sxy
    return mean_y - slope * mean_x, slope
