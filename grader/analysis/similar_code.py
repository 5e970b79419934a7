"""The attention items for code that is like a classmate's or the model solution. They change no mark."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from grader.analysis.code_features import CodeFeatures, features_of
from grader.analysis.code_matches import CodeMatch, WrittenCode, code_matches
from grader.analysis.comparable import PartId
from grader.course.attention import Attention
from grader.files import fingerprint
from grader.grading.grade import Grade
from grader.solver.code_sources import CodeSources
from grader.text import counted

MODEL = "the model solution"


class CodeListing(NamedTuple):
    """One side of a comparison. Each line has its file, number and text, and whether the other side has it."""

    author: str
    lines: tuple[tuple[str, int, str, bool], ...]


class SimilarCode(NamedTuple):
    """Two pieces of code that are alike, and the item that says so."""

    item: Attention
    sides: tuple[CodeListing, CodeListing]


class _CodeAnswer(NamedTuple):
    """A student's code for one part."""

    student: str
    label: str
    sources: CodeSources

    @property
    def features(self) -> CodeFeatures:
        return features_of(self.sources.written)


def similar_code(grades: Iterable[Grade]) -> list[SimilarCode]:
    """The matches among the code that these grades were given for, strongest first within each part."""
    parts: defaultdict[PartId, list[_CodeAnswer]] = defaultdict(list)
    enrolled: Counter[PartId] = Counter()
    for grade in grades:
        enrolled.update({(marked.exercise, marked.name) for marked in grade.parts.values()})
        for label, marked in grade.parts.items():
            if marked.sources:
                parts[marked.exercise, marked.name].append(_CodeAnswer(grade.student.id, label, marked.sources))
    return [pair for id, answers in parts.items() for pair in _in_part(id, tuple(answers), enrolled[id])]


@lru_cache(maxsize=16)
def _in_part(id: PartId, answers: tuple[_CodeAnswer, ...], enrolled: int) -> tuple[SimilarCode, ...]:
    """The matches in one part. They are remembered, since the web app asks again after every decision."""
    by_student = {answer.student: answer for answer in answers}
    matches = code_matches({student: _written(answer) for student, answer in by_student.items()}, enrolled)
    return tuple(_described(match, id, by_student) for match in matches)


def _written(answer: _CodeAnswer) -> WrittenCode:
    given = [features_of((source,)).statements for source in answer.sources.given]  # many share a starter
    own, model = answer.features, features_of(answer.sources.solution)
    wording = " ".join(word for source in answer.sources.given for word in source.text.lower().split())
    remarks = frozenset(remark for remark in own.remarks if remark not in wording)
    return WrittenCode(
        frozenset(own.statements).difference(*given),
        remarks,
        frozenset(model.statements).difference(*given),
        quotes_model=not remarks.isdisjoint(model.remarks),
    )


def _described(match: CodeMatch, id: PartId, answers: Mapping[str, _CodeAnswer]) -> SimilarCode:
    answer = answers[match.student]
    other = answers[match.classmate].features if match.classmate else features_of(answer.sources.solution)
    sides = _listing(match.student, answer.features, match), _listing(match.classmate or MODEL, other, match)
    whose = f"{match.classmate}'s" if match.classmate else MODEL
    rare = f", {match.rare} of which no other student has" if match.rare else ", which few others have"
    message = (
        f"{match.student}'s code for {answer.label} ({id[0]}) is like {whose}: apart from names and comments, they "
        f"share {counted(len(match.shared), 'statement')}{rare}. The report shows the two side by side. A common "
        f"source would do it too. No mark was changed: ask the student{'s' * bool(match.classmate)}, and dismiss this."
    )
    texts = (module.text.encode(errors="replace") for module in (*answer.features.modules, *other.modules))
    evidence = f"{id} {match.classmate} {fingerprint(*texts)}"
    return SimilarCode(Attention("similar-code", message, match.student, evidence=evidence, part=answer.label), sides)


def _listing(author: str, features: CodeFeatures, match: CodeMatch) -> CodeListing:
    shared = {line for statement in match.shared for line in features.statements[statement]}

    def lines() -> Iterator[tuple[str, int, str, bool]]:
        for module in features.modules:
            for number, text in enumerate(module.text.rstrip().split("\n"), 1):
                yield module.file, number, text, (module.file, number) in shared

    return CodeListing(author, tuple(lines()))
