"""Says why the model solution may fail a case here that it passes under plain pytest."""

from grader.sandbox.crossing import NotDataError
from grader.sandbox.raised import Raised
from grader.sandbox.remote import Remote
from grader.solver.compare import Mismatch
from grader.solver.running import Observation

FILES = "The student's code shares no files with the tests. Pass it data, or an `io.StringIO`."
ARGUMENTS = (
    "Pass the values that it holds, or have the student's code make the object. For a file, pass an `io.StringIO`."
)
EXCEPTIONS = "Of an exception or a warning, only its text and the names of its classes come back."
OBJECTS = (
    "An object stays in the student's process. A test can use its attributes and methods, but not its real class, and "
    "can compare or combine it only with another of the student's objects."
)
OTHER = "If plain pytest passes it, the test relies on sharing a process with the code. Here only data cross."


def likely_reason(seen: Observation) -> str:
    """The reason for a failed case, or nothing if it is an ordinary failure."""
    if not (failure := seen.failure) or seen.reach == "untouched" or issubclass(failure.kind, Mismatch):
        return ""
    if issubclass(failure.kind, OSError):
        return FILES
    if issubclass(failure.kind, NotDataError):
        return ARGUMENTS
    last = seen.calls[-1].result if seen.calls else None
    if (isinstance(last, Raised) and not failure.raised) or failure.text.startswith("DID NOT WARN"):
        return EXCEPTIONS
    has_objects = seen.reach == "looked" or any(isinstance(call.result, Remote) for call in seen.calls)
    return OBJECTS if has_objects and not failure.raised else OTHER
