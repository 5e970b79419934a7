"""Which files an exercise needs beside its spec."""

from grader.generate.exercise import Exercise


def needed_files(exercise: Exercise) -> list[str]:
    """The names of the exercise's data, pictures and code, from its spec's folder. The spec is not among them."""
    spec, folder = exercise.spec, exercise.path.parent
    paths = [*(table.path for table in spec.data.values()), *(path for text in spec.texts() for path in text.images)]
    names = [(path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix() for path in paths]
    for part in spec.code_parts:
        own = (part.tests, part.public_tests, part.starter, part.solution, *(wrong.file for wrong in part.mistakes))
        names += [source.name for source in (*own, *part.suite.support) if source]
    return list(dict.fromkeys(names))
