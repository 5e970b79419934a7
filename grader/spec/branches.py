"""Leaving in Python source only the branch that is taken, of each `if True:` or `if False:` that a draw wrote."""

import re
from functools import lru_cache

_DECIDED = re.compile(r"\s*(?:(?P<word>if|elif) +(?P<truth>True|False)|else) *:(?: *#.*)?\s*")
_BLANK = -1

_Line = tuple[int, str]
"""A line after its indent, which is `_BLANK` if it is empty."""


@lru_cache(maxsize=2048)
def taken_branches(source: str) -> str:
    """The source with each decided `if` replaced by the block that it takes."""
    waiting = [(len(line) - len(text) if (text := line.lstrip()) else _BLANK, line) for line in source.split("\n")]
    waiting.reverse()
    done: list[_Line] = []
    while waiting:
        depth, line = waiting[-1]
        if not (line.startswith(("if True", "if False"), depth) and (chain := _chain(waiting))):
            done.append(waiting.pop())
            continue
        block, end = chain
        del waiting[end:]
        if not block and _last_depth(done, depth) < depth > _last_depth(waiting, 0):
            block = [(depth, f"{line[:depth]}pass")]
        while not block and done and waiting and done[-1][0] == waiting[-1][0] == _BLANK:
            done.pop()
        waiting += block
    return "\n".join([line for _, line in done])


def _chain(lines: list[_Line]) -> tuple[list[_Line], int] | None:
    """The block taken and how many lines follow the last branch, if the draw decides the `if` on the next line.

    Lines are listed last to first, here and in the block.
    """
    head = end = len(lines) - 1
    depth, taken, word = lines[head][0], None, "if"
    while True:
        branch = _DECIDED.fullmatch(lines[head][1])
        if not branch or (branch["word"] == "if") != (word == "if"):
            return None
        end, after, word = head, head - 1, "elif"
        while after >= 0 and not 0 <= lines[after][0] <= depth:
            end, after = end if lines[after][0] == _BLANK else after, after - 1
        if taken is None and branch["truth"] != "False":
            taken = lines[end:head]
        head = after
        if head < 0 or lines[head][0] != depth or not lines[head][1].startswith(("elif ", "else:", "else "), depth):
            return _dedented(taken or [], depth), end


def _dedented(block: list[_Line], depth: int) -> list[_Line]:
    extra = min([indent for indent, _ in block if indent != _BLANK], default=depth) - depth
    return [(max(indent - extra, _BLANK), line[extra:]) for indent, line in block]


def _last_depth(lines: list[_Line], default: int) -> int:
    """The indent of the last of these lines that has code on it."""
    return next((depth for depth, line in reversed(lines) if depth != _BLANK and line[depth] != "#"), default)
