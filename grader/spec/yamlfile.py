"""Reading a YAML file into a checked record, with a line number for every fault.

Every scalar is read as text, so `no`, `010` and `0.10` stay as they were written.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from grader.errors import Place, UserError, suggestion
from grader.files import MEGABYTE, decode, read_bytes
from grader.lazy import cached_property

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

MAX_BYTES = 2 * MEGABYTE
MAX_DEPTH = 30
MAX_NODES = 200_000

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LATEX_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*(\\(?:[abefrtvLNP][a-zA-Z]+|n(?:abla|eq?|u|ot)\b))")
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED_SPACE = re.compile(r"(?m)(?:^|(?<=[:,-]))[ \xa0]+")
_USE_SINGLE_QUOTES = "In double quotes a backslash starts an escape. Use single quotes round LaTeX."
_QUOTE_IT = "If a value starts with a bracket, a quote or a sign such as * or holds ': ', put single quotes round it."
_SLIPS = (
    (r"^ *\t", "Indent with spaces, not tabs."),
    (r"^```", "Take out the lines of backticks, which were copied with the text."),
    (r"^ *[–—•] ", "Start each item of a list with a plain hyphen."),
    (r"^ *(?:- )?[\w-]+:[^\s/]", "Put a space after the colon."),
    (r"\t", "Use spaces, not tabs."),
)


class YamlModel(BaseModel):
    """A mapping in one of our YAML files: frozen, and with no unknown field."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, ignored_types=(cached_property,))


class Scalar(str):
    """Text that knows the line on which it starts."""

    place: Place


class Items(list[Any]):
    """A list, with its `source` if it was written in brackets."""

    place: Place
    source: str | None = None


class Fields(dict[Scalar, Any]):
    """A mapping, with its `source` if it was written in braces."""

    place: Place
    source: str | None = None


Node = Scalar | Items | Fields
R = TypeVar("R", bound=BaseModel)


def read(path: Path, stand_in: Path | None = None) -> Fields:
    """The file's top-level mapping. A `stand_in` is a copy that is read as if it lay at `path`."""
    text = _PASTED_SPACE.sub(lambda found: " " * len(found[0]), decode(read_bytes(stand_in or path, MAX_BYTES)))
    try:
        root = _NodeBuilder(path, text).document()
    except yaml.MarkedYAMLError as error:
        marks = [mark.line + 1 for mark in (error.problem_mark, error.context_mark) if mark]
        unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "") or "':'" in str(error.problem)
        problem = str(error.problem)
        # A line that is taken for plain text runs on, so the parser stops at the next one.
        suspects = [*marks, marks[0] - 1] if "not allowed" in problem else marks
        mend = _mend(problem, [line for number in suspects for line in text.split("\n")[number - 1 : number]])
        raise UserError(f"this is not valid YAML ({problem}). {mend}", Place(path, marks[-unclosed])) from error
    except yaml.YAMLError as error:
        raise UserError("this holds characters that are not text. Save it as plain text.", Place(path)) from error
    if not isinstance(root, Fields):
        raise UserError("this should hold lines of the form `name: value`.", root.place)
    return root


def _mend(problem: str, lines: list[str]) -> str:
    """What to do about a fault that the parser found on these lines."""
    if "escape" in problem or "hexdecimal" in problem:
        return _USE_SINGLE_QUOTES
    mends = (mend for pattern, mend in _SLIPS if any(re.search(pattern, line) for line in lines))
    return next(mends, f"Check the indentation. {_QUOTE_IT}")


def validate(model: type[R], root: Fields, **context: Any) -> R:
    # A heading with nothing under it, as is left when its lines are commented out, is as good as absent.
    for name in [name for name, value in root.items() if value == "" and name in model.model_fields]:
        del root[name]
    try:
        return model.model_validate(root, context=context)
    except ValidationError as error:
        # A misspelt field is also a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda fault: fault["type"] not in _UNKNOWN_FIELD)
        raise _explained(first, root, model) from error


def load(model: type[R], path: Path, **context: Any) -> R:
    return validate(model, read(path), **context)


class _NodeBuilder:
    """Builds the nodes of a file from the YAML parser's events, and limits their number and depth."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.lines = text.split("\n")
        self.events: Iterator[Any] = yaml.parse(text, _Loader)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.nodes = 0

    def document(self) -> Node:
        root: Node | None = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, 0)
                if root and node:
                    raise UserError("a second document starts here. Remove the `---` line above.", node.place)
                root = root or node
        if not root:
            root = Fields()
            root.place = Place(self.path, 1)
        return root

    def node(self, event: Any, depth: int) -> Node:
        place, before = Place(self.path, event.start_mark.line + 1), self.nodes
        self.nodes += 1
        if depth > MAX_DEPTH or self.nodes > MAX_NODES:
            raise UserError(f"the limits are {MAX_DEPTH} levels of nesting and {MAX_NODES:,} values.", place)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise UserError(f"*{event.anchor} refers to nothing. {_QUOTE_IT}", place)
            node, size = self.anchors[event.anchor]
            self.nodes += size
            return node
        node = self.scalar(event, place) if isinstance(event, yaml.ScalarEvent) else self.group(event, place, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - before
        return node

    def scalar(self, event: Any, place: Place) -> Scalar:
        if event.style == '"' and (found := _LATEX_ESCAPE.search(self.between(event, event))):
            raise UserError(f"{found[1]} would be corrupted. {_USE_SINGLE_QUOTES}", place)
        scalar = Scalar(event.value if event.style else event.value.strip("\xa0 "))
        scalar.place = Place(self.path, event.start_mark.line + 2) if event.style in ("|", ">") else place
        return scalar

    def group(self, start: Any, place: Place, depth: int) -> Items | Fields:
        children = Items()
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self.node(event, depth + 1))
        group = children if isinstance(start, yaml.SequenceStartEvent) else _paired(children)
        group.place = place
        group.source = self.between(start, event) if start.flow_style else None
        return group

    def between(self, first: Any, last: Any) -> str:
        start, end = first.start_mark, last.end_mark
        if start.line == end.line:
            return str(self.lines[start.line][start.column : end.column])
        middle = self.lines[start.line + 1 : end.line]
        return "\n".join([self.lines[start.line][start.column :], *middle, self.lines[end.line][: end.column]])


def _paired(children: Items) -> Fields:
    fields = Fields()
    for name, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(name, Scalar):
            raise UserError(f"a field's name must be plain text. {_QUOTE_IT}", name.place)
        if name in fields:
            first = next(earlier for earlier in fields if earlier == name)
            raise UserError(f"'{name}' is given twice, here and on line {first.place.line}. Keep one.", name.place)
        fields[name] = value
    if isinstance(merged := fields.get(Scalar("<<")), Fields):
        del fields[Scalar("<<")]
        return Fields(merged | fields)
    return fields


_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")
_EXPECTED = {
    "string_type": f"text. {_QUOTE_IT}",
    "int_parsing": "a whole number.",
    "int_type": "a whole number.",
    "float_parsing": "a number.",
    "bool_parsing": "true or false.",
    "tuple_type": "a list, such as [a, b], or one `- item` a line.",
    "dict_type": "lines of the form `name: value`.",
    "model_type": "lines of the form `name: value`.",
    "model_attributes_type": "lines of the form `name: value`.",
    "too_short": "a list with more in it.",
}


def _explained(fault: "ErrorDetails", root: Fields, model: type[BaseModel]) -> UserError:
    node: Any = root
    place, name, kind = root.place, "the file", fault["type"]
    for step in fault["loc"]:
        if isinstance(node, Fields) and step in node:
            key = next(key for key in node if key == step)
            parent, node, place, name = node, node[key], key.place, f"'{key}'"
        elif isinstance(node, Items) and isinstance(step, int):
            node = node[step]
            place = node.place
    if kind in _UNKNOWN_FIELD:
        field = str(fault["loc"][-1])
        if parent.source and node == "":
            mend = " Between { and } a comma ends a value: put single quotes round text that holds one."
        else:
            mend = suggestion(field, _fields_like(model, parent))
        return UserError(f"there is no field {name} here.{mend}", place)
    if kind == "missing":
        return UserError(f"{name} needs the field '{fault['loc'][-1]}'.", place)
    if kind == "union_tag_not_found":
        return UserError(f"{name} needs the field {fault['ctx']['discriminator']}.", place)
    if kind == "union_tag_invalid":
        given, known = fault["ctx"]["tag"], fault["ctx"]["expected_tags"]
        near = suggestion(given, re.findall(r"\w+", known))
        return UserError(f"there is no type '{given}'.{near} The types are {known}.", node["type"].place)
    if kind in _EXPECTED:
        return UserError(f"{name} should be {_EXPECTED[kind]}", place)
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    message = message[0].lower() + message[1:] + "." * (not message.endswith("?"))
    return UserError(f"{name}: {message}" if fault["loc"] else message, place)


def _fields_like(model: type[BaseModel], given: Fields) -> list[str]:
    """The fields of whichever record within `model` is most like the mapping that was given."""
    schema = model.model_json_schema()
    records = [record.get("properties", {}) for record in (schema, *schema.get("$defs", {}).values())]

    def likeness(fields: dict[str, Any]) -> tuple[int, int]:
        types = fields.get("type", {})
        same_type = given.get(Scalar("type"), "") in types.get("enum", [types.get("const")])
        return same_type, sum(2 if name in fields else bool(suggestion(name, fields)) for name in given)

    return list(max(records, key=likeness))
