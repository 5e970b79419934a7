"""The types of answer that a spec can use. To add one, write its module and list its class here."""

import re
from collections.abc import Mapping
from functools import cached_property, reduce
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from pydantic import Field

from grader.answers.algebraic import ExpressionQuestion
from grader.answers.choice import ChoiceQuestion
from grader.answers.code import CodePart, CodeQuestion
from grader.answers.numeric import NumericQuestion
from grader.answers.question import Decimal, DrawnPart, Form, Question, Reading
from grader.answers.reading import UnreadableAnswer
from grader.answers.written import WrittenQuestion
from grader.spec.model import PartName, Spec, read_spec
from grader.spec.parts import KeyedPart, Part

_CLASSES: tuple[type[DrawnPart[Any]], ...] = (
    NumericQuestion,
    ExpressionQuestion,
    ChoiceQuestion,
    WrittenQuestion,
    CodeQuestion,
)

ANSWER_TYPES = {name: each for each in _CLASSES for name in get_args(each.part_class.model_fields["type"].annotation)}
"""Each class, by every name that a part's `type` may give it."""

_KEYED = {name: each.part_class for name, each in ANSWER_TYPES.items() if issubclass(each.part_class, KeyedPart)}

_GIVING_UP = re.compile(
    r"(?i)[\s_–—-]*(?:(?:sorry,? )?(?:(?:i )?(?:have )?no (?:idea|clue)|no answer|idk|dunno|(?:i['’]?m )?not sure"
    r"|(?:i )?(?:do not|don['’]?t) know|skip(?:ped)?|pass|blank|todo|n/a)(?:,? sorry)?[\s?.…!]*)?"
)

if TYPE_CHECKING:
    _AnyPart = Part
else:
    _AnyPart = Annotated[reduce(or_, (each.part_class for each in _CLASSES)), Field(discriminator="type")]


class ExerciseSpec(Spec):
    """A betahat exercise."""

    parts: Mapping[PartName, _AnyPart] = Field(min_length=1)

    @cached_property
    def code_parts(self) -> tuple[CodePart, ...]:
        return tuple(part for part in self.parts.values() if isinstance(part, CodePart))


def load_spec(path: Path) -> ExerciseSpec:
    return read_spec(ExerciseSpec, path, _KEYED)


def json_schema() -> dict[str, Any]:
    """The schema of a spec, with its shorthands, for an editor."""
    schema = ExerciseSpec.model_json_schema()
    for part_class in set(_KEYED.values()):
        schema["$defs"][part_class.__name__]["required"].remove("key")
    schema["$defs"]["Option"] = {"anyOf": [schema["$defs"]["Option"], {"type": ["string", "number", "boolean"]}]}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def read(form: Form, text: str, decimal: Decimal = "point") -> Reading:
    """How a typed answer is understood. Raises `UnreadableAnswer`."""
    question = ANSWER_TYPES[form.type]
    assert issubclass(question, Question)
    return question.read(form, text.strip(), decimal)


def is_no_answer(form: Form, text: str) -> bool:
    """Whether the text is blank, or only says 'no idea', '-' or the like and is no option or expression."""
    if len(text.strip()) > 40 or not _GIVING_UP.fullmatch(text.strip()):
        return False
    try:
        read(form, text)
    except UnreadableAnswer:
        return True
    return ANSWER_TYPES[form.type].marked_by_staff
