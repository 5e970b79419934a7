"""Serves a made-up solver a few times, so that what Python and numpy do on first use is not done in each worker."""

import marshal
import os
import sys
import warnings
from pathlib import Path

import numpy as np

from . import wire
from .worker import Worker

REHEARSALS = 10  # Python rewrites a function's bytecode in its first few calls


def rehearse(plan: wire.Message) -> None:
    source = compile(Path(__file__).with_name("rehearsal.py").read_bytes(), "rehearsal", "exec")
    arguments = wire.encode_call((np.vander(np.arange(5.0), 3)[:, :2], np.arange(5.0)), {}, repr)["args"]
    call = {
        "do": "call",
        "mirrors": [],
        "budget": 1,
        "surroundings": {"filters": [("always", None, "Warning", None, 0)]},
    }
    requests = [{"do": "load", "main": "rehearsal", "modules": {"rehearsal": [source]}, "texts": {}, "seeded": False}]
    requests += [call | {"args": [["handle", name], *arguments]} for name in ("fit", "refuse")]
    with warnings.catch_warnings():
        for _ in range(REHEARSALS):
            incoming, feed = os.pipe()
            with open(feed, "wb") as file:
                file.writelines(wire.frame(marshal.dumps(request)) for request in requests)
            Worker(plan).serve(incoming, os.open(os.devnull, os.O_WRONLY))
    del sys.modules["rehearsal"]
