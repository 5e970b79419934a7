"""The script that starts the untrusted side. It is run by path, so that `grader` is never imported there."""

import gc
import importlib
import json
import os
import site
import sys
import types

if __name__ == "__main__":
    gc.disable()  # until the imports are over: they make no garbage
    package = sys.modules["_sandbox"] = types.ModuleType("_sandbox")
    package.__path__ = [os.path.dirname(__file__)]
    entry, plan = sys.argv.pop(1), json.loads(sys.stdin.buffer.readline())
    sys.path[:] = plan["libraries"]
    site.setquit()
    importlib.import_module(f"_sandbox.{entry}").main(plan)
