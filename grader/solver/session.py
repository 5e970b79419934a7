"""The trusted process that holds one suite's pytest session and answers a `CodeGrader`'s requests.

pytest is neither thread-safe nor willing to forget a test module, so each suite gets a process of its own.
"""

import gc
import os
import pickle
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cache, lru_cache, partial
from pathlib import Path, PurePath
from typing import IO, Any, NoReturn

import pytest

from grader.errors import UserError
from grader.sandbox import scratch
from grader.sandbox.importer_link import ImporterLink
from grader.sandbox.launch import Sandbox
from grader.sandbox.selftest import confine, refusal
from grader.solver import assertions, overrun
from grader.solver.cases import BrokenTests, Collection, Plugin
from grader.solver.records import SourceFile, Suite
from grader.solver.running import Runner
from grader.solver.session_link import GOODBYE, Failed, FindFaults, Setup
from grader.solver.suite_marker import Marker

UNUSED_PLUGINS = (
    "cacheprovider debugging doctest faulthandler junitxml legacypath logging pastebin setuponly setupplan "
    "stepwise terminal threadexception unraisableexception"
)
PUBLIC_KEY = b"public"
VARIANTS_KEPT = 16
OBJECTS_BETWEEN_COLLECTIONS = 10_000  # more than most runs make, so that few collections find a run half done


class SuiteServer(Plugin):
    """Takes over pytest's loop, and answers requests about any variant of one suite until it is told to end."""

    def __init__(self, setup: Setup, requests: IO[bytes], replies: IO[bytes], sandbox: Callable[[], Sandbox]) -> None:
        super().__init__()
        self._setup, self._requests, self._replies = setup, requests, replies
        self._runner = cache(lambda: Runner(self, sandbox()))
        self._public_folder = setup.folder / "public" / "v0"
        self._hidden: Collection | BrokenTests | None = None
        self._public: tuple[SourceFile, Collection | BrokenTests] | None = None

    def pytest_configure(self, config: pytest.Config) -> None:
        config.option.trace = config.option.usepdb = False  # a `unittest.TestCase` asks for the debugger's options

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        self.session = session
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self) -> bool:
        @lru_cache(maxsize=VARIANTS_KEPT)
        def marker(pickled: bytes) -> Marker:
            suite = pickle.loads(pickled)
            return Marker(suite, partial(self._collection, suite), self._runner)

        with suppress(EOFError, BrokenPipeError):
            while (request := pickle.load(self._requests)) != GOODBYE:
                pickle.dump(self._answer(marker(request[0]), request[1]), self._replies)
                self._replies.flush()
        return True

    def _answer(self, marker: Marker, request: Any) -> Any:
        try:
            if not isinstance(request, FindFaults):
                return marker.mark(*request)
            from grader.solver.faults import faults

            return faults(marker, request.thorough)
        except UserError as error:
            return error
        except BrokenTests as error:
            return Failed(f"The tests are broken. {error}", spent=False)
        except Exception:
            return Failed(f"Code grading failed.\n{traceback.format_exc()}", spent=True)

    def _collection(self, suite: Suite, public: bool) -> Collection:
        """The hidden or the public cases. Public ones differ from variant to variant, so only the latest are kept."""
        if public:
            source = suite.public_tests or suite.tests
            if not self._public or self._public[0] != source:
                self._public = source, self._attempt(partial(self._collect_public, source))
            collection = self._public[1]
        else:
            collection = self._hidden = self._hidden or self._attempt(self._collect_hidden)
        if isinstance(collection, BrokenTests):
            raise collection.with_traceback(None)
        return collection

    def _attempt(self, collect: Callable[[], Collection]) -> Collection | BrokenTests:
        try:
            with overrun.Patience(self._setup.suite.limits):
                return collect()
        except BrokenTests as error:
            return error
        finally:
            if not gc.isenabled():
                gc.freeze()
                gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
                gc.enable()

    def _collect_hidden(self) -> Collection:
        folder, suite = self._setup.folder / "hidden", self._setup.suite
        for source in suite.support:
            _save(source, folder)
        file = _save(suite.tests, folder)
        sys.path += [str(file.parent), str(folder)]
        os.chdir(file.parent)
        early = threading.Thread(target=self._runner)  # the sandbox starts while the tests import their libraries
        early.start()
        try:
            return self.collect(file, self._setup.key, [source.text for source in (suite.tests, *suite.support)])
        finally:
            early.join()

    def _collect_public(self, source: SourceFile) -> Collection:
        """Collect public tests in a folder of a new name, as pytest remembers the fixtures of a path."""
        last = self._public_folder
        self.forget(last)
        self._public_folder = last.with_name(f"v{int(last.name[1:]) + 1}")
        if last.exists():
            last.rename(self._public_folder)
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            return self.collect(_save(source, self._public_folder), PUBLIC_KEY, [source.text])
        finally:
            sys.dont_write_bytecode = before


def _start_sandbox(setup: Setup, importer: ImporterLink | None, stack: ExitStack) -> Sandbox:
    sandbox, limits = None, setup.suite.limits
    if setup.trust != "unconfined":
        sandbox, trials = confine(limits, [*setup.private, setup.folder], importer)
        if not sandbox and setup.trust == "others":
            raise refusal(trials)
    return stack.enter_context(closing(sandbox or Sandbox("none", limits)))


def _save(source: SourceFile, folder: Path) -> Path:
    name = PurePath(source.name)
    file = folder.joinpath(*(part for part in name.parts if part not in ("..", name.anchor)))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(source.text, encoding="utf-8")
    return file


def _arguments(setup: Setup) -> list[str]:
    folder, suite = setup.folder, setup.suite
    names = " ".join(f'"{PurePath(source.name).name}"' for source in (suite.tests, suite.public_tests) if source)
    settings = folder / "pytest.ini"
    settings.write_text(f"[pytest]\nmarkers =\n  weight\n  in_place\npython_files = {names}\n", encoding="utf-8")
    return [
        *(f"-pno:{plugin}" for plugin in UNUSED_PLUGINS.split()),
        f"--config-file={settings}",
        f"--basetemp={folder / 'tmp'}",
        "--import-mode=importlib",
        "--capture=no",
        "--strict-markers",
        "--disable-plugin-autoload",
    ]


def main(importer: ImporterLink | None = None) -> NoReturn:
    """Be a session, on the standard descriptors. Its sandbox shares the `importer`, if there is one."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    threading.excepthook = lambda _: None  # a sandbox that fails to start early fails again when it is needed
    with ExitStack() as stack:
        # Whatever the tests print or read must stay out of the conversation.
        # They stay open until this process ends, which is how the other end knows that it has.
        requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, 0)
        os.dup2(null, 1)
        if (setup := pickle.load(requests)) == GOODBYE:
            os._exit(0)
        pickle.dump(os.getpid(), replies)
        replies.flush()
        setup.folder.mkdir(0o700)
        stack.callback(scratch.remove, setup.folder)
        os.environ["TMPDIR"] = tempfile.tempdir = str(setup.folder)
        os.chdir(setup.folder)
        stack.callback(os.chdir, setup.folder.parent)
        overrun.install(setup.suite.limits)
        assertions.install()
        try:
            pytest.main(
                _arguments(setup),
                plugins=[SuiteServer(setup, requests, replies, partial(_start_sandbox, setup, importer, stack))],
            )
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it is ending already, and must finish tidying up
    os._exit(0)
