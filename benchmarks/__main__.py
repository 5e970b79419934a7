"""`python -m benchmarks [NAME...]`. A name such as `ready` also stands for every section that starts `ready/`."""

import runpy
import subprocess
import sys
from functools import partial
from itertools import chain

from benchmarks import classes, code_grading, commands, contracts, peers, scans, staff, web
from grader.workflows.init import ready_assignments

SECTIONS = {
    "commands": commands.commands,
    "python": commands.python,
    "sheets": classes.sheets,
    **{f"ready/{name}": partial(classes.ready, name) for name in ready_assignments()},
    "pdf": classes.pdf,
    "scale": classes.scale,
    "jobs": classes.jobs,
    "peers": peers.peers,
    **{f"code/{name}": partial(code_grading.compare, workload) for name, workload in code_grading.WORKLOADS.items()},
    "code-bank/bare": code_grading.bank,
    "code-bank/libraries": partial(code_grading.each_by_command, contracts.EXERCISES, code_grading.LIBRARIES),
    "contracts": contracts.contracts,
    "similar-code": contracts.similarity,
    "fitting": partial(runpy.run_module, "benchmarks.fitting", run_name="__main__"),
    "web": web.main,
    "staff": staff.main,
    "scans": scans.scans,
    "follow-through": partial(runpy.run_module, "benchmarks.follow_through", run_name="__main__"),
}

names, sys.argv[1:] = sys.argv[1:] or list(SECTIONS), []
chosen = {name: [section for section in SECTIONS if name in (section, section.partition("/")[0])] for name in names}
if unknown := [name for name, sections in chosen.items() if not sections]:
    sys.exit(f"There is no benchmark {unknown[0]}. They are: {', '.join(SECTIONS)}.")
if len(sections := list(chain(*chosen.values()))) == 1:
    print(f"\n== {sections[0]}", flush=True)
    SECTIONS[sections[0]]()
else:
    # Each has a process of its own, as a command's peak memory is never reported as less than its parent's.
    for section in sections:
        subprocess.run([sys.executable, "-m", "benchmarks", section], check=True)
