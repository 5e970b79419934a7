import numpy as np


def mse_gradient(X, y, beta):
    A = np.column_stack([np.ones(len(X)), X])
    return 2 * A.T @ (A @ beta - y)


def batch_descent(X, y, rate, steps):
    return minibatch_descent(X, y, rate, steps, len(X))


def minibatch_descent(X, y, rate, epochs, batch_size):
    beta = np.zeros(X.shape[1] + 1)
    for _ in range(epochs):
        for start in range(0, len(X), batch_size):
            rows = slice(start, start + batch_size)
            beta -= rate * mse_gradient(X[rows], y[rows], beta)
    return beta
