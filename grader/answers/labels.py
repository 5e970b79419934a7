"""The words that may come with a numeric answer: the names of a vector's entries, and what a count counts."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from grader.maths import printing
from grader.spec.fields import OneOrMore, Prose
from grader.spec.scope import Scope
from grader.spec.template import Template

Label = Annotated[tuple[Prose, ...], OneOrMore, Field(min_length=1)]
"""An entry's name as the sheet prints it, and then any other names that students may use."""

_VERBS = "do|does|did|is|are|was|were|ha[sd]|have|can|could|will|would|must|should|in|that|for|which"
_NUMBER_OF = r"the (?:largest |smallest |total )?number of|what is the (?:most|fewest)(?= \w+s\b)"
_HOW_MANY = re.compile(
    r"(?i)\bwhich( (?:row|column|observation|case|step|iteration|fold))\b|"
    rf"\b(?:how many|{_NUMBER_OF})((?: (?!(?:{_VERBS})\b)[^\W\d]+){{1,4}})"
)


def filled(labels: Sequence[Label], scope: Scope) -> list[tuple[str, ...]]:
    """The names of each entry on this draw. A label that is one list stands for an entry for each of its items."""
    entries: list[tuple[str, ...]] = []
    for label, *aliases in labels:
        names = _names(label, scope)
        others = [name for alias in aliases for name in _names(alias, scope)]
        entries += [(names[0], *others)] if len(names) == 1 else [(name,) for name in names]
    return entries


def _names(label: Template, scope: Scope) -> list[str]:
    if len(label.expressions) == 1 and type(items := label.expressions[0](scope)) is tuple:
        return [printing.plain(item) for item in items]
    return [str(label.fill(scope))]


@lru_cache(maxsize=1024)
def counted_by(ask: Template) -> str:
    """What a question counts: `steps` in 'How many steps are there?' or `row` in 'Which row…?'. Empty if nothing."""
    found = _HOW_MANY.search(ask.summary)
    return (found[1] or found[2]).strip() if found else ""
