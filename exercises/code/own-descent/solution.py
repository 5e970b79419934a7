import numpy as np


def descend(gradient, start, rate, steps, penalty=0, tolerance=0, cap=np.inf, momentum=0, decay=0):
    beta = np.array(start, dtype=float)
    velocity = np.zeros(len(beta))
    if << result != 'last' >>:
        path = [beta]
    for k in range(steps):
        g = np.array(gradient(beta), dtype=float)
        if << penalised == 'slopes' >>:
            g[1:] += 2 * penalty * beta[1:]
        elif << penalised == 'all' >>:
            g += 2 * penalty * beta
        else:
            g[1:] += penalty * np.sign(beta[1:])
        if << {'length': 'np.linalg.norm(g)', 'largest': 'np.abs(g).max()', 'total': 'np.abs(g).sum()'}[stop] >> < tolerance:
            break
        if << capped == 'length' >>:
            length = np.linalg.norm(g)
            if length > cap:
                g = g * (cap / length)
        else:
            g = np.clip(g, -cap, cap)
        velocity = momentum * velocity + << '(1 - momentum) * g' if inertia == 'averaged' else 'g' >>
        direction = << 'g + momentum * velocity' if inertia == 'ahead' else 'velocity' >>
        if << schedule == 'linear' >>:
            step_size = rate / (1 + decay * k)
        elif << schedule == 'geometric' >>:
            step_size = rate / (1 + decay) ** k
        elif << schedule == 'square' >>:
            step_size = rate / (1 + decay * k**2)
        else:
            step_size = rate / (1 + decay) ** (k // 2)
        beta = beta - step_size * direction
        if << result != 'last' >>:
            path.append(beta)
    return << {'last': 'beta', 'mean': 'np.mean(path, axis=0)', 'path': 'np.array(path)'}[result] >>
