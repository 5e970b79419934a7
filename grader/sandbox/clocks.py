"""Reads another process's clock, on Linux."""

import time


def cpu_seconds(pid: int) -> float:
    """The CPU time that a process has used."""
    return time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid computes it
