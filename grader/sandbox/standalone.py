"""A worker in an ordinary process, for systems that cannot confine one. It keeps its own time."""

import math
import os
import sys
import threading
import time
from contextlib import suppress

from .output import silence
from .wire import Message
from .worker import Worker

OUT_OF_TIME = 113


class Clock:
    """Ends the process when it has used its budget of CPU time."""

    def __init__(self) -> None:
        self.deadline = math.inf

    def allow(self, request: Message) -> None:
        if "budget" in request:
            self.deadline = time.process_time() + request["budget"]
        self.deadline += request.get("extra", 0)

    def watch(self) -> None:
        while time.process_time() < self.deadline:
            time.sleep(0.05)
        os._exit(OUT_OF_TIME)


def main(plan: Message) -> None:
    os.chdir(plan["scratch"])
    clock = Clock()
    threading.Thread(target=clock.watch, daemon=True).start()
    if sys.platform == "linux":
        from .confinement import limit_resources, memory_in_use

        with suppress(OSError):
            limit_resources(plan, memory_in_use(os.getpid()))
    requests, replies = os.dup(0), os.dup(1)
    silence()
    # The grader sends nothing until it reads this, so no request is left behind in sys.stdin's buffer.
    os.write(replies, b".")
    worker = Worker(plan, clock.allow)
    worker.take_over()
    worker.serve(requests, replies)
    os._exit(0)
