import numpy as np


def mse_gradient(X, y, beta):
    A = np.column_stack([np.ones(len(X)), X])
    return 2 / len(X) * A.T @ (A @ beta - y)


def batch_descent(X, y, rate, steps):
    return minibatch_descent(X, y, rate, steps, len(X))


def minibatch_descent(X, y, rate, epochs, batch_size):
    beta = np.zeros(X.shape[1] + 1)
    starts = range(0, len(X), batch_size)
    for epoch in range(epochs):
        start = starts[epoch % len(starts)]
        rows = slice(start, start + batch_size)
        beta -= rate * mse_gradient(X[rows], y[rows], beta)
    return beta
