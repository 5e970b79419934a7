"""Starts a Python for the untrusted side, with none of this process's settings or modules."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from grader.sandbox import paths

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")


def start_python(entry: str, plan: dict[str, Any], stdout: int, *descriptors: int) -> subprocess.Popen[bytes]:
    """Run `main(plan)` of the module `entry` of this package."""
    # As isolated as -I, which would also ignore PYTHONHASHSEED and let the order of a set change a mark.
    environment = {
        **{name: os.environ[name] for name in NEEDED_TO_START if name in os.environ},
        **dict.fromkeys(paths.FOLDER_SETTINGS, plan["scratch"]),
        **ONE_THREAD,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "USER": "student",
        "MPLBACKEND": "Agg",
        "DISPLAY": "none",  # without one, plt.show() would not warn that it shows nothing
        "MALLOC_ARENA_MAX": "1",
        "LD_BIND_NOW": "1",  # or each worker would look up the same symbols for itself
    }
    process = subprocess.Popen(
        [sys.executable, "-sSP", Path(__file__).with_name("boot.py"), entry],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        cwd=plan["root"],
        env=environment,
        pass_fds=descriptors,
        start_new_session=True,
    )
    assert process.stdin
    process.stdin.write(json.dumps(plan).encode() + b"\n")
    process.stdin.flush()
    return process
