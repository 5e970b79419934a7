"""Takes off what Python, R, MATLAB and spreadsheets print round a value."""

import re

from grader.answers.reading.source import Rule, TypedText

COMMAND = r"(?:>{1,3}|In \[\d+\]:) [A-Za-z][^\n]*\n"
"""The line of a console that printed the answer."""
_SERIES_FOOTER = r"\s(?:Name: [^\n]{0,200}?, )?(?:Length: \d+, )?dtype: \w+\s*\Z"
_WRAPPER = (
    r"(?:(?:as)?array|(?:Immutable|Mutable)?(?:Dense)?Matrix|matrix|mat|tensor|Series|DataFrame|list|tuple|vector"
    r"|c|rbind|vstack|(?:float|u?int)\d*|Float|Integer|Decimal|S)"
)
_R_MATRIX = (
    r"\bmatrix\(\s*c\(([^()]*)\)\s*,\s*(?:(ncol)\s*=\s*|nrow\s*=\s*)?([1-9]\d?)\s*"
    r"(?:,\s*(?:n(?:col|row)\s*=\s*)?\d+\s*)?(?:,\s*byrow\s*=\s*(?:(T)(?:RUE)?|F(?:ALSE)?)\s*)?\)"
)


def _r_matrix(match: re.Match[str]) -> str:
    """The rows of a call of R's `matrix`, which fills by columns unless it is told `byrow`."""
    entries, size = match[1].split(","), int(match[3])
    if len(entries) % size:
        return match[0]
    height = len(entries) // size if match[2] else size
    width = len(entries) // height
    rows = (entries[row * width : (row + 1) * width] if match[4] else entries[row::height] for row in range(height))
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


_FRAMES: tuple[Rule, ...] = (
    (r'["`]', ""),
    (r"(?<![\w)\]}'.^{])'([^'\n]+)'", r"\1"),
    (r"<([-\d.][^<>]*[,; ][^<>]*)>", r"(\1)"),
    (rf"\A\s*{COMMAND}", ""),
    (r"\A\s*\*\*([^*]+)\*\*", r"\1"),
)
_CODE: tuple[Rule, ...] = (
    (r"\b(?:np|numpy|sp|sym|sympy|math|torch|pd|fractions)\.(?=[A-Za-z])", ""),
    (r",\s*dtype\s*=\s*\w+", ""),
    (r"\b(?:Fraction|Rational)\(([-\d ]+),([-\d ]+)\)", r"(\1/\2)"),
    (_R_MATRIX, _r_matrix),
    (r"\bcbind(\((?:[^()]|\([^()]*\))*\))", r"\1'"),
    (r"(?i)\s(?:\(\s*)?(?:to\s)?\d\s?(?:d\.?\s?p|s\.?\s?f|decimal places?|sig\w*\.? fig\w*)\.?\)?\.?\s*\Z", ""),
)
_CONSTRUCTOR: Rule = (rf"\b{_WRAPPER}(?=\((?!\w*\)\s*[=\[]))", "")
_R_VECTOR: tuple[Rule, ...] = ((r"(?:\A|\n)[ #]*\[\d+\] ", " "),)
_CONSOLE: tuple[Rule, ...] = (
    (r"\[,\d+\]|(?m:^) *\[\d+,\]", ""),  # R's row and column numbers
    (r"\A\s*\d+(?:×\d+|-element) \w+\{[\w{}]+\}:", ""),  # Julia's heading
    (r"= *\d+[×x]\d+(?: double)? *\n(?=\s*[-\d])", "="),  # MATLAB's size
    (r"(?s)\* *\n\s*+([-\d].*)", r"*[\1]"),  # MATLAB's common factor
    (r"(?m)^ *\|([^|\n]+)\| *$", r"\1"),
)
_NAME = r"(?!(?:sqrt|exp|ln|log|abs)\(\d|(?:pi|nan|NaN|NA|inf|Inf)$)\(?[^\W\d][\w.:()\[\]^]*(?<!:)"


def unwrapped(source: TypedText, symbols: tuple[str, ...]) -> TypedText:
    """The value alone, with `name = value` for each entry that was printed with a name."""
    if re.search(r"""["`'*>:]""", source.text):
        source = source.rewrite(_FRAMES)
    if re.match(r"[\s#]*\[1\] +-?[\d.]", source.text):
        source = source.rewrite(_R_VECTOR)
    if "\n" in source.text:
        source = _without_headings(source.rewrite(_CONSOLE))
    if re.search(r"[A-Za-z][.(A-Za-z]", source.text):
        source = source.rewrite(_CODE)
        if not symbols:  # with symbols, c(x + 1) is a product
            source = source.rewrite([_CONSTRUCTOR])
    return source


def without_series_footer(text: str) -> tuple[str, bool]:
    """The text less the line that pandas prints under a Series, and whether it had that line."""
    body, footers = re.subn(_SERIES_FOOTER, "", text)
    return body, bool(footers)


def _without_headings(source: TypedText) -> TypedText:
    """Reads a printed table: a pandas Series or DataFrame, or an R vector or matrix with names."""
    body, is_series = without_series_footer(source.text)
    lines = [line.split() for line in body.splitlines() if line.strip()]
    if not lines or re.search("=|: ", body) or (rows := _table_rows(lines, is_series)) is None:
        return source
    text = "\n".join(" ".join(row) for row in rows)
    return TypedText(text, [source.origins[0]] * len(text))


def _table_rows(lines: list[list[str]], is_series: bool) -> list[list[str]] | None:
    header, *body = lines
    widths = {len(line) for line in body}
    if is_series:
        return _without_index(lines)
    if widths == {len(header) + 1} and (_are_names(header) or is_counting(header, start=0)):
        return _without_index(body)
    if widths == {len(header)} and _are_names(header) and not _are_names(body[0][:1]):
        return [[name, "=", value] for name, value in zip(header, body[0], strict=True)] if len(body) == 1 else body
    if widths == {len(header)} and len(header) > 1 and _are_names([line[0] for line in lines]):
        return _without_index(lines)
    return None


def _without_index(lines: list[list[str]]) -> list[list[str]] | None:
    index = [line[0] for line in lines]
    if _are_names(index):
        return [[name, "=", *cells] if len(cells) == 1 else cells for name, *cells in lines]
    if is_counting(index, start=0) or is_counting(index, start=1):
        return [line[1:] for line in lines]
    return None


def _are_names(cells: list[str]) -> bool:
    return all(re.fullmatch(_NAME, cell) for cell in cells)


def is_counting(cells: list[str], start: int) -> bool:
    """Whether the cells are an index that numbers rows or columns from `start`."""
    return cells == [str(number) for number in range(start, start + len(cells))]
