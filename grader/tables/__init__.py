"""The one reader of the tables that people bring: delimited text or a workbook, as cells of text."""

from grader.tables.cells import (
    CellTable,
    DateText,
    FormulaText,
    NumberText,
    Row,
    columns_named,
    loose_level,
    loose_name,
)
from grader.tables.layout import SAMPLE_ROWS, HeaderTest
from grader.tables.numbers import MISSING, MISSING_NUMBER, DecimalMark, is_number, read_numbers
from grader.tables.reader import MAX_BYTES, parse_table, read_table, read_tables, read_tabs
from grader.tables.summaries import summary_rows

__all__ = [
    "MAX_BYTES",
    "MISSING",
    "MISSING_NUMBER",
    "SAMPLE_ROWS",
    "CellTable",
    "DateText",
    "DecimalMark",
    "FormulaText",
    "HeaderTest",
    "NumberText",
    "Row",
    "columns_named",
    "is_number",
    "loose_level",
    "loose_name",
    "parse_table",
    "read_numbers",
    "read_table",
    "read_tables",
    "read_tabs",
    "summary_rows",
]
