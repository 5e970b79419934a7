"""Running a command, and measuring its whole tree of processes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

BETAHAT = str(Path(sys.executable).with_name("betahat"))
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Cost:
    """Seconds, and the megabytes of the largest process."""

    cpu: float
    wall: float
    memory: float
    output: str = ""

    def __str__(self) -> str:
        return f"{self.cpu:8.3f} s CPU {self.wall:8.3f} s wall {self.memory:6.0f} MB"


def run(command: Sequence[object], folder: Path, stdin: str = "", env: Mapping[str, str] | None = None) -> Cost:
    settings = {**os.environ, **(env or {})}
    settings.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryFile() as typed, tempfile.TemporaryFile() as printed:
        typed.write(stdin.encode())
        typed.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=settings, stdin=typed, stdout=printed, stderr=printed
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        output = printed.read().decode(errors="replace")
    if process.returncode not in (0, 1) or "Traceback" in output:
        raise RuntimeError(f"{command} failed:\n{output}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output)


def share(costs: Sequence[Cost], count: int) -> Cost:
    """What these runs together cost for each of `count` things."""
    return Cost(sum(c.cpu for c in costs) / count, sum(c.wall for c in costs) / count, max(c.memory for c in costs))


def show(what: str, cost: Cost, remark: str = "") -> None:
    print(f"{what:<58}{cost}  {remark}".rstrip(), flush=True)


@contextmanager
def course(students: int, exercises: Sequence[str], *init_options: str) -> Iterator[Path]:
    """A course of made-up students whose hw1 has these exercises."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        run([BETAHAT, "init", ".", *init_options], folder)
        (folder / "roster.csv").write_text("id,name\n" + "".join(f"s{n},Made-up {n}\n" for n in range(students)))
        (folder / "hw1.yaml").write_text(f"exercises: [{', '.join(exercises)}]")
        yield folder


def hand_in(folder: Path, assignment: str = "hw1", into: str = "in") -> None:
    """Everyone's keys, but for about one answer in four, which has a digit put in."""
    keys = json.loads((folder / "sheets" / assignment / "staff/keys.json").read_text())
    for number, (student, parts) in enumerate(keys.items()):
        lines = [
            f"{label}: {part['key'].replace('1', '17', (number + i) % 4 == 0)}\n"
            for i, (label, part) in enumerate(parts.items())
            if "key" in part
        ]
        (folder / into / student).mkdir(parents=True, exist_ok=True)
        if lines:
            (folder / into / student / "answers.txt").write_text("".join(lines))
