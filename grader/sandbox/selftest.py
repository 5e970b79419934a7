"""Chooses a method of confinement by trying it: none is trusted until a worker has failed to get out."""

import os
import sys
from collections.abc import Collection, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import UserError
from grader.sandbox import paths
from grader.sandbox.guest import Code, Guest
from grader.sandbox.importer_link import ImporterLink
from grader.sandbox.launch import Method, Sandbox
from grader.sandbox.limits import Allowance, SandboxError, Stopped

METHODS: Mapping[Method, str] = {"landlock": "Landlock and seccomp", "user": "An unprivileged user and seccomp"}
SETTING = "BETAHAT_CONFINEMENT"
PROBE_SECONDS = 10
WAYS_OUT = (
    "Grade in CI or in a Linux container (Linux 5.13 or newer, with libseccomp), or, if you trust every submission "
    "with your files, pass --unconfined. `betahat doctor` shows the self-test."
)


@dataclass(frozen=True, slots=True)
class Trial:
    """One method's self-test. `obstacle` says why it could not be run."""

    method: Method
    promises: Mapping[str, bool] = field(default_factory=dict)
    obstacle: str = ""

    @property
    def failure(self) -> str:
        broken = [promise for promise, held in self.promises.items() if not held]
        return f"the self-test did not show that code {'; '.join(broken)}" if broken else self.obstacle


def confine(
    limits: Allowance, private: Collection[Path], importer: ImporterLink | None = None
) -> tuple[Sandbox | None, list[Trial]]:
    """The first sandbox that passes its self-test, if any does, and the trials that were made."""
    trials = []
    for method in METHODS:
        if obstacle := _obstacle(method):
            trials.append(Trial(method, obstacle=obstacle))
            continue
        with ExitStack() as stack:
            try:
                sandbox = stack.enter_context(closing(Sandbox(method, limits, private, importer)))
                trials.append(Trial(method, _probe(sandbox, private)))
            except (SandboxError, OSError) as error:
                trials.append(Trial(method, obstacle=str(error)))
            if not trials[-1].failure:
                stack.pop_all()
                return sandbox, trials
    return None, trials


def refusal(trials: Collection[Trial]) -> UserError:
    causes = " ".join(f"{METHODS[trial.method]}: {trial.failure.rstrip('.')}." for trial in trials)
    return UserError(f"Students' code cannot be confined on this machine, so it was not run. {causes} {WAYS_OUT}")


def _obstacle(method: Method) -> str:
    chosen = os.environ.get(SETTING) or method
    if chosen not in (*METHODS, "none"):
        raise UserError(f"{SETTING} is '{chosen}'. Unset it, or set it to {', '.join(METHODS)} or none.")
    if chosen != method:
        return f"turned off by {SETTING}={chosen}"
    if sys.platform != "linux":
        return "needs Linux"
    return "needs root" if method == "user" and os.geteuid() != 0 else ""


def _probe(sandbox: Sandbox, private: Collection[Path]) -> dict[str, bool]:
    # Open to all, so that only confinement can be what keeps the worker out.
    outside = sandbox.folder / "outside"
    outside.mkdir()
    outside.chmod(0o777)
    (outside / "canary").touch()
    samples = [_sample(path) for path in (outside, *paths.own_packages(), *private)]
    source = Path(__file__).with_name("probe.py").read_bytes()
    code = Code("probe", {"probe": (compile(source, "probe", "exec"),)}, libraries=("socket",))
    with closing(Guest(sandbox, code)) as guest:
        try:
            guest.load()
            guest.begin(PROBE_SECONDS)
            return dict(guest.module.attempt([str(file) for file in samples if file], str(outside)))
        except (Stopped, Exception) as error:
            raise SandboxError(f"a confined worker could not run ({type(error).__name__}: {error})") from error


def _sample(path: Path) -> Path | None:
    """A file that stands for a private file or folder."""
    candidates = path.iterdir() if path.is_dir() else [path]
    return next((file.resolve() for file in candidates if file.is_file() and not file.is_symlink()), None)
