"""Reads an expression in a question's symbols."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from grader.answers.reading import chains, limits
from grader.answers.reading.arithmetic import UndefinedValue, evaluate
from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.names import is_symbol
from grader.answers.reading.tokens import Tokens, has
from grader.answers.reading.tree import Node, leaves, rendered, without_specks
from grader.answers.reading.values import tree_of
from grader.maths.rounding import places, places_for_figures


@dataclass(frozen=True, slots=True)
class TypedFormula:
    """An expression that a student typed. `str` shows how it was read, and `text` is what was typed."""

    tree: Node
    text: str

    @property
    def symbols(self) -> tuple[str, ...]:
        """The symbols used, as the question spells them, in order of first use."""
        return tuple(self.mentions)

    @property
    def mentions(self) -> Counter[str]:
        """How often each symbol is written."""
        return Counter(leaf for leaf in leaves(self.tree) if isinstance(leaf, str))

    def as_floats(self, figures: int) -> "TypedFormula | None":
        """The formula without the specks that floating point leaves in place of 0.

        None unless it has a decimal of more than so many figures, or a speck such as 4.4e-16, as software prints.
        """
        speck = Fraction(1, 2 * 10**figures)
        decimals = [leaf for leaf in leaves(self.tree) if not isinstance(leaf, str) and leaf.denominator > 1]
        if not any(places(each) > places_for_figures(each, 1 if each <= speck else figures) for each in decimals):
            return None
        return TypedFormula(without_specks(self.tree, speck), self.text)

    def at(self, point: Mapping[str, Fraction]) -> Fraction | None:
        """The value at a point, or None where there is no real one. Raises `UnreadableAnswer` if it is too large."""
        try:
            return evaluate(self.tree, point, limits.FORMULA_DIGITS)
        except UndefinedValue:
            return None
        except UnreadableAnswer as error:
            raise UnreadableAnswer(error.message, error.position, self.text) from None

    def __str__(self) -> str:
        return rendered(self.tree)


def formula_in_chain(tokens: Tokens, text: str, context: Context) -> TypedFormula:
    """The expression that `y = 2(x + 1) = 2x + 2`, or `2x + 2 = y`, arrives at."""
    links = chains.links_of(tokens)
    if len(links) > 1 and _is_label(links[-1]) and not _is_label(links[0]) and _is_response(links[-1], context):
        links.reverse()
    *earlier, last = links
    formula = TypedFormula(tree_of(last, context), text)
    for link in earlier:
        chains.check_single(link)
    if earlier and _is_label(earlier[0]):
        del earlier[0]
    working = list(chains.readable(earlier, lambda link: TypedFormula(tree_of(link, context), text)))
    if earlier and earlier[0] is links[0] and not working and _is_equation(earlier[0]):
        raise UnreadableAnswer(
            "The left side is more than a name. Give only the expression asked for.", links[0][0].position
        )
    for link, worked in working:
        if _differ(worked, formula, context):
            raise chains.disagreement(link)
    return formula


def _is_label(link: Tokens) -> bool:
    """Whether this is like `y`, `f(x)` or `E[y|x]`."""
    return chains.has_name(link[:1]) and [token.kind for token in link] in (["WORD"], ["WORD", "GROUP"])


def _is_response(label: Tokens, context: Context) -> bool:
    return not is_symbol(label[0].text, context.symbols)


def _is_equation(left: Tokens) -> bool:
    """Whether this is like the left of `2y = 4x` or `y - 2 = 3x`, whose right side alone is not the answer."""
    return left[0].kind == "NUMBER" or (has(left, "PLUS", "MINUS") and len(left) <= 3 and has(left, "NUMBER"))


def _differ(first: TypedFormula, second: TypedFormula, context: Context) -> bool:
    point = {symbol: Fraction(17 + 6 * index, 7) for index, symbol in enumerate(context.symbols)}
    a, b = first.at(point), second.at(point)
    return a is not None and b is not None and abs(a - b) > chains.SLACK_FOR_ROUNDED_WORKING * max(abs(a), abs(b))
