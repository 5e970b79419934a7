"""Random number generators as plain parts and back, so that one passed to student code goes on with its numbers."""

import random
from typing import Any

import numpy as np

KINDS = (np.random.Generator, np.random.RandomState, random.Random)
ALGORITHMS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")
# numpy takes these on trust, and reads memory at them.
POSITIONS = {"pos": 624, "buffer_pos": 4}


def state_of(generator: Any) -> Any:
    if isinstance(generator, np.random.Generator):
        return generator.bit_generator.state
    return generator.getstate() if isinstance(generator, random.Random) else generator.get_state(legacy=False)


def set_state(generator: Any, state: Any) -> None:
    """Put a generator in a state, or raise an `Exception` if that is not one of its own."""
    if isinstance(generator, random.Random):
        generator.setstate(state)
        return
    for name, value in (*state.items(), *state["state"].items()):
        if name in POSITIONS and not 0 <= value <= POSITIONS[name]:
            raise ValueError("a generator's position is out of range")
        if name == "inc" and not value % 2:
            raise ValueError("a generator with an even increment can stand still")
    if isinstance(generator, np.random.Generator):
        generator.bit_generator.state = state
    else:
        generator.set_state(state)


def take_apart(generator: Any) -> tuple[Any, ...]:
    """A kind and the parts to rebuild it from. The seed is among them so that `spawn` works."""
    if isinstance(generator, np.random.Generator):
        seed = getattr(generator.bit_generator.seed_seq, "state", None) or {"entropy": 0}
        return (
            "numpy",
            state_of(generator),
            (seed["entropy"], seed.get("spawn_key", ()), seed.get("n_children_spawned", 0)),
        )
    return "python" if isinstance(generator, random.Random) else "legacy", state_of(generator)


def rebuild(parts: list[Any]) -> Any:
    generator: Any
    match parts:
        case ["numpy", {"bit_generator": name}, (entropy, path, spawned)] if name in ALGORITHMS:
            seed = np.random.SeedSequence(entropy, spawn_key=path, n_children_spawned=spawned)
            generator = np.random.Generator(getattr(np.random, name)(seed))
        case ["legacy", {"bit_generator": name}] if name in ALGORITHMS:
            generator = np.random.RandomState(getattr(np.random, name)(0))
        case ["python", _]:
            generator = random.Random(0)
        case _:
            raise ValueError("not a generator")
    set_state(generator, parts[1])
    return generator
