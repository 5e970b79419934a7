"""Text that can be rewritten and still point into what was typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

Replacement = str | Callable[[re.Match[str]], str]
Rule = tuple[str, Replacement]

# Patterns are compiled on first use: most answers need few of them, and every command would pay for all.
_compiled = cache(re.compile)


def _expanded(template: str, match: re.Match[str]) -> str:
    return match.expand(template) if "\\" in template else template


@dataclass(frozen=True, slots=True)
class TypedText:
    """An answer's text as it is being rewritten. `origins[i]` is the place of `text[i]` in what was typed."""

    text: str
    origins: Sequence[int]

    @classmethod
    def typed(cls, text: str) -> Self:
        return cls(text, range(len(text)))

    def rewrite(self, rules: Iterable[Rule]) -> "TypedText":
        """Applies each rule in turn, as `re.sub` would. No pattern may match the empty text."""
        source = self
        for pattern, replacement in rules:
            if _compiled(pattern).search(source.text):
                source = source._replace(_compiled(pattern), replacement)
        return source

    def _replace(self, pattern: re.Pattern[str], replacement: Replacement) -> "TypedText":
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            new = _expanded(replacement, match) if isinstance(replacement, str) else replacement(match)
            pieces += self.text[done : match.start()], new
            origins += self.origins[done : match.start()]
            origins += self._origins_of(new, match)
            done = match.end()
        return TypedText("".join(pieces) + self.text[done:], [*origins, *self.origins[done:]])

    def _origins_of(self, new: str, match: re.Match[str]) -> list[int]:
        """New text points at the start of what it replaced, but a first group that is kept keeps its place."""
        origins = [self.origins[match.start()]] * len(new)
        if match.lastindex and match[1] and (offset := new.find(match[1])) >= 0:
            origins[offset : offset + len(match[1])] = self.origins[match.start(1) : match.end(1)]
        return origins
