"""The kinds of value that a field in our YAML files can hold, each read from the text as it was written."""

import re
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, GetJsonSchemaHandler, PlainValidator, WithJsonSchema

from grader.errors import UserError
from grader.files import MEGABYTE, decode, read_bytes
from grader.solver.records import SourceFile
from grader.spec.expression import Expression
from grader.spec.template import Template
from grader.spec.yamlfile import Items, Node, Scalar

_NUMBER = re.compile(r"([+-]?(?:\d{1,30}(?:[.,]\d{0,30})?|\.\d{1,30})(?:[eE][+-]?\d{1,2})?|\d{1,9}/[1-9]\d{0,8}) ?(%?)")
_FILE_NAME = re.compile(r"\w[\w.-]*")
_TRUTHS = {"yes": "true", "no": "false", "true": "true", "false": "false"}


def _source(node: Node) -> str:
    if isinstance(node, Scalar):
        return node
    if node.source:
        return node.source
    if isinstance(node, Items):
        return f"[{', '.join(map(_source, node))}]"
    raise ValueError("this should be an expression. If it holds ': ', put quotes round it")


def _expression(node: Node) -> Expression:
    return Expression(_source(node), node.place)


def _condition(node: Node) -> Expression:
    source = _source(node)
    return Expression(_TRUTHS.get(source.lower(), source), node.place)


def template(node: Node) -> Template:
    if not isinstance(node, Scalar):
        raise ValueError("this should be text. If it starts with a bracket or holds ': ', put single quotes round it")
    return Template(node, node.place)


def _number(node: Node) -> Fraction:
    found = _NUMBER.fullmatch(node.strip()) if isinstance(node, str) else None
    if not found or re.fullmatch(r"[1-9]\d{0,2},\d{3}", found[1]):
        raise ValueError("this should be a number, such as 2, 0.25 or 1/3")
    number = Fraction(found[1].replace(",", ".")) / (100 if found[2] else 1)
    if number < 0:
        raise ValueError("this cannot be negative")
    return number


def _share(node: Node) -> Fraction:
    if (share := _number(node)) > 1:
        raise ValueError("this should be a share from 0 to 1, such as 0.25 or 25%")
    return share


def _distance(node: Node) -> Fraction:
    if isinstance(node, str) and "%" in node:
        raise ValueError("this is an absolute distance, such as 0.01. For a relative one, use `figures`")
    return _number(node)


def _file_name(node: Node) -> str:
    if not (isinstance(node, str) and _FILE_NAME.fullmatch(node)):
        raise ValueError("this should be a plain file name of letters, digits, dots and dashes")
    return str(node)


def beside(node: Node) -> Path:
    """The file that a field names, relative to the YAML file."""
    if not isinstance(node, Scalar):
        raise ValueError("this should be the name of a file")
    path = Path(node.place.file).parent / node
    if not path.is_file():
        raise UserError(f"there is no file '{node}' beside this one.", node.place)
    return path


def read_source(path: Path, name: str) -> SourceFile:
    return SourceFile(name, decode(read_bytes(path, 5 * MEGABYTE)))


def _attached(node: Node) -> SourceFile:
    return read_source(beside(node), str(node))


def written_as(*json_types: str) -> WithJsonSchema:
    """Tells an editor what may stand in a field."""
    return WithJsonSchema({"type": list(json_types)})


_ANYTHING = written_as("string", "number", "boolean", "array", "object")

Formula = Annotated[Expression, PlainValidator(_expression), _ANYTHING]
Condition = Annotated[Expression, PlainValidator(_condition), written_as("string", "boolean")]
Prose = Annotated[Template, PlainValidator(template), written_as("string", "number", "boolean")]
Number = Annotated[Fraction, PlainValidator(_number), written_as("number", "string")]
Share = Annotated[Fraction, PlainValidator(_share), written_as("number", "string")]
Distance = Annotated[Fraction, PlainValidator(_distance), written_as("number", "string")]
FileName = Annotated[str, PlainValidator(_file_name), written_as("string")]
Attached = Annotated[SourceFile, PlainValidator(_attached), written_as("string")]


def _as_list(node: Node) -> Node | list[Node]:
    return ([node] if node else []) if isinstance(node, Scalar) else node


class _ListOrItem(BeforeValidator):
    """Lets one item stand alone where a list is expected, and tells an editor's schema so."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [handler(schema), {"type": ["string", "number", "boolean"]}]}


OneOrMore = _ListOrItem(_as_list)


def lower_case(node: Node) -> Node | str:
    """For a field whose value is one of a few words."""
    return node.lower() if isinstance(node, str) else node
