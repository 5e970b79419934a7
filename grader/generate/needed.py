"""Which files an exercise needs beside its spec."""

from grader.generate.exercise import Exercise
from grader.spec import yamlfile


def needed_files(exercise: Exercise) -> list[str]:
    """The names of the exercise's data, pictures and code, from its spec's folder. The spec is not among them."""
    spec = exercise.spec
    names = list(yamlfile.read(exercise.path)[yamlfile.Scalar("data")].values()) if spec.data else []
    for part in spec.code_parts:
        own = (part.tests, part.public_tests, part.starter, part.solution, *(wrong.file for wrong in part.mistakes))
        names += [source.name for source in (*own, *part.suite.support) if source]
    return list(dict.fromkeys(map(str, names)))
