"""The four readers, and the steps that they share on the way from text to tokens."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import partial

from grader.answers.reading import limits
from grader.answers.reading.arrays import ArrayReader, Row, Rows, flat
from grader.answers.reading.chains import number_in_chain
from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.entries import labels_as_words
from grader.answers.reading.formula import TypedFormula, formula_in_chain
from grader.answers.reading.intervals import interval
from grader.answers.reading.layout import with_lists_marked
from grader.answers.reading.notation import plain
from grader.answers.reading.pasted import unwrapped
from grader.answers.reading.printouts import printed_number, printed_vector
from grader.answers.reading.source import Rule, TypedText
from grader.answers.reading.tokens import Tokens, has, tokenise
from grader.answers.reading.units import without_unit

_PERCENT_IN_WORDS: Rule = (r"(?i)(?<=[\d ])per ?cent\b", "%")
_X_BEFORE_POWER_OF_TEN: Rule = (r"(?<=[\d.]) ?[xX] ?(?=10(?:\^|\*\*))", "×")
_X_BETWEEN_VALUES: Rule = (r"(?<=[\d)\]])(?<!\b0)[xX](?=[\d.(\[])|(?<=[\w)\]]) [xX] (?=[\w.(\[£$€√]|-\d)", "×")
_SHAPE: Rule = (r"\A((?:[^=]*=)?\s*\(?\d+) ?(?:[x×X]|by) ?(?=\d+\)?\.?\s*\Z)", r"\1;")  # 50 x 61 is not one entry
_X_BEFORE_A_NAME: Rule = (r"(?<=[\w)]) [xX] (?=[^\W\d]|\()", "×")
_CONTINUED_LINE: Rule = (r"\n(?= *[-+])", " ")
_FUNCTION_ON_A_DIGIT: Rule = (r"(sqrt|ln)(?=\d)", r"\1 ")
_E_IS_A_SYMBOL: Rule = (r"(?<=[\d.])([eE]\d)", r" \1")
_INTERACTION: Rule = (r"(?<=\w):(?=[^\W\d])", "*")  # R's TV:Radio
_THOUSAND_IN_A_UNIT: Rule = (r"((?:per|/) ?\D?\d+),000", r"\g<1>000")


def read_number(text: str, context: Context) -> Fraction:
    """The value of a number, or of arithmetic on numbers."""
    context = _without_symbols(context)
    with _pointing_into(text):
        source = _plain(text)
        if ("\n" in text or "dtype" in text) and (numeral := printed_number(source)):
            return read_number(numeral, context)
        return number_in_chain(_unbracketed(_tokens(source, context)), context)


def read_vector(text: str, context: Context) -> Row:
    """The entries of a row or a column, in the order of the context's labels where they are named."""
    context = _without_symbols(context)
    with _pointing_into(text):
        source = _plain(text)
        if re.search(r"[^\W\d]|%", source.text) and (numerals := printed_vector(source, context)):
            return tuple(read_number(numeral, context) for numeral in numerals)
        if ends := interval(source.text, context, partial(read_number, context=context), "–" in text or "—" in text):
            return tuple(ends)
        tokens = with_lists_marked(_tokens(source, context, _SHAPE))
        try:
            rows = ArrayReader(context, is_matrix=False).read(tokens)
        except UnreadableAnswer:
            rows = _as_matrix(tokens, context)
            if len(rows) < 2 or len(rows[0]) < 2:
                raise
        return flat(rows, tokens[0].position)


def _as_matrix(tokens: Tokens, context: Context) -> Rows:
    """What was typed for a vector, if it is a matrix, so that the refusal can say so; otherwise no rows."""
    try:
        return ArrayReader(context, is_matrix=True).read(tokens)
    except UnreadableAnswer:
        return ()


def read_matrix(text: str, context: Context) -> Rows:
    """The rows of a matrix. A flat list is one row."""
    context = Context(context.decimal, context.unit, thousandths=context.thousandths)
    with _pointing_into(text):
        return ArrayReader(context, is_matrix=True).read(with_lists_marked(_tokens(_plain(text), context)))


def read_expression(text: str, context: Context) -> TypedFormula:
    """An expression in the context's symbols."""
    with _pointing_into(text):
        return formula_in_chain(_unbracketed(_tokens(_plain(text), context)), text, context)


def _without_symbols(context: Context) -> Context:
    return replace(context, symbols=()) if context.symbols else context


@contextmanager
def _pointing_into(text: str) -> Iterator[None]:
    try:
        yield
    except UnreadableAnswer as error:
        raise UnreadableAnswer(error.message, error.position, text) from None


def _plain(text: str) -> TypedText:
    if len(text) > limits.CHARACTERS:
        raise UnreadableAnswer(
            f"The answer is longer than {limits.CHARACTERS} characters. Shorten it.", limits.CHARACTERS
        )
    return plain(TypedText.typed(text))


def _tokens(source: TypedText, context: Context, *rules: Rule) -> Tokens:
    rewritten = unwrapped(source, context.symbols).rewrite((*rules, *_rules_for(context)))
    tokens = without_unit(tokenise(rewritten), context)
    if not tokens:
        raise UnreadableAnswer("There is no value here. Type your answer.", 0 if source.text else None)
    return tokens


def _rules_for(context: Context) -> Iterator[Rule]:
    """The rewriting that depends on which letters the question uses."""
    yield _PERCENT_IN_WORDS
    yield from labels_as_words(context.labels)
    symbols = [symbol.lower().replace("_", "") for symbol in context.symbols]
    if symbols:
        yield _INTERACTION
        yield _CONTINUED_LINE
    else:
        yield _FUNCTION_ON_A_DIGIT
    if "000" in context.unit:
        yield _THOUSAND_IN_A_UNIT
    if any(re.fullmatch(r"e\d+", symbol) for symbol in symbols):
        yield _E_IS_A_SYMBOL
    if "x10" not in symbols:
        yield _X_BEFORE_POWER_OF_TEN
    if symbols and "x" not in symbols:
        yield _X_BEFORE_A_NAME
    if not any(symbol.startswith("x") for symbol in symbols):
        yield _X_BETWEEN_VALUES


def _unbracketed(tokens: Tokens) -> Tokens:
    """Opens brackets round a whole labelled answer, such as `{b1: 1.4}`."""
    return tokens[0].inside if len(tokens) == 1 and has(tokens[0].inside, "EQUALS") else tokens
