"""`python -m benchmarks [NAME...]`"""

import runpy
import sys
from functools import partial

from benchmarks import classes, commands, peers, scans, staff

SECTIONS = {
    "commands": commands.commands,
    "python": commands.python,
    "sheets": classes.sheets,
    "scale": classes.scale,
    "jobs": classes.jobs,
    "peers": peers.peers,
    "code": partial(runpy.run_module, "benchmarks.code_grading", run_name="__main__"),
    "fitting": partial(runpy.run_module, "benchmarks.fitting", run_name="__main__"),
    "web": partial(runpy.run_module, "benchmarks.web", run_name="__main__"),
    "staff": staff.main,
    "scans": scans.scans,
    "follow-through": partial(runpy.run_module, "benchmarks.follow_through", run_name="__main__"),
}

names, sys.argv[1:] = sys.argv[1:] or list(SECTIONS), []
if unknown := set(names) - SECTIONS.keys():
    sys.exit(f"There is no benchmark {min(unknown)}. They are: {', '.join(SECTIONS)}.")
for name in names:
    print(f"\n== {name}", flush=True)
    SECTIONS[name]()
