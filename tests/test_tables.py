import csv
import datetime
import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import UserError
from grader.tables import DateText, parse_table, read_numbers, read_table, summary_rows


def parse(text, **options):
    return parse_table(text.encode(), "t.csv", **options)


def cells(sheet):
    return [sheet.header, *(row.cells for row in sheet.rows)]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def column(*values, separator="\t"):
    return parse(f"x{separator}n\n" + "".join(f"{value}{separator}1\n" for value in values))


@pytest.mark.parametrize("is_header", [None, lambda row: "id" in row])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Zoë\n8,Bo B",
        "id;name\r\n007;Zoë\r\n8;Bo B\r\n",
        "id\tname\r007\tZoë\r8\tBo B\r",
        "id|name\n007|Zoë\n8|Bo B\n",
        "\ufeffsep=:\nid:name\n007:Zoë\n8:Bo B\n",
        "Class list, spring\n\nid;name\n007;Zoë\n8;Bo B\n",
        "Class list,,\n,,\n,id,name\n,007,Zoë\n,,\n,8,Bo B\n\n",
        ' id , "name" \n 007 ,\u00a0Zoë\n8, "Bo B" \n',
        "id,name\n007,Zoë,,\nid,name\n8,Bo B\n",
        'id,name\n="007",Zoë\n"=""8""",Bo B\n',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_table(text, is_header):
    assert cells(parse(text, is_header=is_header)) == [("id", "name"), ("007", "Zoë"), ("8", "Bo B")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_encodings(encoding, tmp_path):
    (tmp_path / "t.csv").write_bytes("id,name\n1,Zoë\n".encode(encoding))
    assert cells(read_table(tmp_path / "t.csv")) == [("id", "name"), ("1", "Zoë")]


def test_rows_know_their_lines():
    sheet = parse('sep=,\nTitle\n\na,b\n1,"two\nlines"\n\n3\n')
    assert (sheet.header_line, list(sheet.rows)) == (4, [(5, ("1", "two\nlines")), (8, ("3", ""))])


def test_a_separator_inside_cells_is_not_taken_for_the_separator():
    assert cells(parse("x;y\n1,5;2,5\n3,5;4,5\n"))[1] == ("1,5", "2,5")
    assert cells(parse("id,2a\nada,[1 2; 3 4]\nbo,[5 6; 7 8]\n"))[1] == ("ada", "[1 2; 3 4]")
    assert cells(parse("y\n1,5\n2,5\n", is_header=lambda row: "y" in row)) == [("y",), ("1,5",), ("2,5",)]


def test_spaces_separate_only_where_that_finds_the_header():
    assert parse("x   y\n1  2\n", is_header=lambda row: "y" in row).header == ("x", "y")
    assert parse("full name\nBo B\n").header == ("full name",)


def test_a_header_may_leave_a_column_unnamed():
    assert parse('"",x,y\n1,2,3\n2,4,5\n').header == ("", "x", "y")


def test_columns_are_found_in_any_letter_case_unless_that_is_ambiguous():
    sheet = parse("Unit Price,x,X,y,y\n1,2,3,4,5\n")
    assert [sheet.index(name) for name in ("unit_price", "x", "X")] == [0, 1, 2]
    with pytest.raises(UserError, match="2 columns are called 'y'"):
        sheet.index("y")
    with pytest.raises(UserError, match="Did you mean 'Unit Price'"):
        sheet.index("unit prise")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n,,\n", "t.csv: is empty"),
        (b"a,b\n1,2\n3,4\n1,5,2\n", "t.csv:4: this row has 3 cells"),
        (b'a,b\n1,2\n3,"4\n5,6\n', "t.csv:3: .* never closes"),
        (b"a,b\n1," + b"9" * 200_000, "t.csv:2: a cell is too long"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not a table"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0 cut short", "cannot be read as a workbook"),
        (b"a,b\n" + b"1,2\n" * 2_600_000, "limit of 5,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(data, message):
    with pytest.raises(UserError, match=message):
        parse_table(data, "t.csv")


@pytest.mark.parametrize(
    "text", ["g\nGood\nAverage\nPoor\n", "g,y\nAverage,1\nGood,2\nAverage,3\n", "g,y\nAda,1\nMax,2\n"]
)
def test_a_level_that_sounds_like_a_summary_is_data(text):
    assert summary_rows(parse(text).rows) == []


def test_a_workbook_gives_text():
    rows = [[], [None, "Marks"], [None, "id", "code", "x", "ok", "on"]]
    rows.append([None, 20271234, "007", 0.1, True, datetime.datetime(2027, 1, 2, 17, 30)])
    sheet = parse_table(saved(workbook(rows)), "t.xlsx")
    assert sheet.rows == ((4, ("20271234", "007", "0.1", "TRUE", "2027-01-02 17:30:00")),)
    assert [isinstance(cell, DateText) for cell in sheet.rows[0].cells] == [False] * 4 + [True]


def test_the_table_is_found_on_a_later_sheet():
    data = saved(workbook([["Read me"]], [["a", "b"], [1, 2]], [["x", "y"], [3, 4]]))
    assert parse_table(data, "t.xlsx").header == ("a", "b")
    assert parse_table(data, "t.xlsx", is_header=lambda row: "y" in row).header == ("x", "y")


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_memory():
    book = workbook([["a", "b"], [1, 2]])
    book.worksheets[0]["XFD1048576"] = 1
    with pytest.raises(UserError, match="limit of 5,000,000 cells"):
        parse_table(saved(book), "t.xlsx")


def ods(*rows):
    """Each row is (times repeated, cells), and each cell is (times repeated, a number or None)."""

    def cell(count, value):
        content = "" if value is None else f'office:value-type="float" office:value="{value}"'
        return f'<table:table-cell table:number-columns-repeated="{count}" {content}/>'

    body = "".join(
        f'<table:table-row table:number-rows-repeated="{count}">{"".join(cell(*c) for c in row)}</table:table-row>'
        for count, row in rows
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Sheet1">{body}</table:table>')
    return file.getvalue()


def test_repeats_in_an_ods_file_count_only_where_they_hold_something():
    padded = ods((1, [(1, 1), (1, 2), (16_000, None)]), (2, [(2, 3)]), (1_000_000, [(16_000, None)]))
    assert cells(parse_table(padded, "t.ods")) == [("1", "2"), ("3", "3"), ("3", "3")]
    with pytest.raises(UserError, match="limit of 5,000,000 cells"):
        parse_table(ods((1_000_000, [(6, 1)])), "t.ods")


def test_a_square_is_not_taken_for_a_numbered_column():
    with pytest.raises(UserError, match="no column 'x²'"):
        parse("x,x2\n1,2\n").index("x²")


def test_an_accent_is_the_same_however_it_is_encoded():
    assert parse("name\nZoe\u0308\n").rows[0].cells == ("Zo\u00eb",)


def test_a_workbook_that_unpacks_too_far_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a", "w") as member:
        for _ in range(301):
            member.write(bytes(1_000_000))
    with pytest.raises(UserError, match="unpacks to more than"):
        parse_table(file.getvalue(), "t.xlsx")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["0.1", "-.5", "1e-3", "+2", "1/3"], ["1/10", "-1/2", "1/1000", "2", "1/3"]),
        (["1,5", "1,234", "1.234,5", "1 234"], ["1.5", "1.234", "1234.5", "1234"]),
        (["1,234", "1,234.5", "12,34,567", "1'000"], ["1234", "1234.5", "1234567", "1000"]),
        (["0,125", "1,250"], ["0.125", "1.25"]),
        (["1.234", "5.678"], ["1.234", "5.678"]),
        (["$1,200.50", "-$3", "($4)", "−5", "6-"], ["1200.5", "-3", "-4", "-5", "-6"]),
        (["12%", "0.5 %", "0"], ["0.12", "0.005", "0"]),
        (["", "NA", "n/a", "#N/A", "-", "7"], [None] * 5 + ["7"]),
    ],
)
def test_numbers(values, expected):
    assert read_numbers(column(*values), 0) == [value and Fraction(value) for value in expected]


def test_another_column_or_the_caller_settles_the_decimal_mark():
    assert read_numbers(parse("a;b\n1.234;0,5\n"), 0) == [1234]
    assert read_numbers(parse('a,b\n"1,234",0.5\n'), 0) == [1234]
    assert read_numbers(column("1,234"), 0, decimal="comma") == [Fraction("1.234")]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (column("7", "1,234"), r"t.csv:3: '1,234' in the column 'x' could .* 1234 or as 1.2340"),
        (column("1.234", separator=";"), "t.csv:2: '1.234' .* could"),
        (column("1.5", "2,5"), "t.csv:3: '2,5' .* decimal point"),
        (column("1", "1O"), "t.csv:3: '1O' .* not a number"),
        (column("1e999999999"), "not a number"),
        (column("5%", "5"), "another unit"),
        (column("$5", "£5"), "another unit"),
    ],
)
def test_a_doubtful_number_is_never_guessed(sheet, message):
    with pytest.raises(UserError, match=message):
        read_numbers(sheet, 0)


@given(
    st.lists(st.tuples(*[st.text('ab1 ,;"\n', min_size=1).map(lambda text: f"x{text}x")] * 3), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_what_the_csv_module_writes_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("p", "q", "r"), *rows])
    assert cells(parse(file.getvalue(), is_header=lambda row: "q" in row)) == [("p", "q", "r"), *rows]


@given(st.lists(st.sampled_from([*'a1.,;"\n\t %$-(', "sep="])).map("".join))
def test_any_text_gives_a_rectangle_or_a_message(text):
    try:
        sheet = parse(text)
        assert {len(row.cells) for row in sheet.rows} <= {len(sheet.header)}
        assert len(read_numbers(sheet, 0)) == len(sheet.rows)
    except UserError as error:
        assert str(error).startswith("t.csv")


@pytest.mark.parametrize(
    "text", ["y\tx  z\n1 \t2\t3\n4 5\t6\n", "   y   x   z\n   1   2   3 \n\t4\t5 6", "y\tx z\n1\t2 3\n4\t5 6"]
)
@pytest.mark.parametrize("is_header", [None, lambda cells: "y" in cells])
def test_any_mix_of_tabs_and_spaces_separates_columns(text, is_header):
    table = parse_table(text.encode(), "data.txt", is_header=is_header)
    assert [table.header, *(row.cells for row in table.rows)] == [("y", "x", "z"), ("1", "2", "3"), ("4", "5", "6")]


@pytest.mark.parametrize("text", ["room name\tseats\nRoom 1\t30\n", "total cost\tn\n1 200\t3\n", "a\tb\tc\n1\t\t3\n"])
def test_spaces_and_gaps_in_a_tsv_stay(text):
    assert parse_table(text.encode(), "data.tsv").rows[0].cells == tuple(text.split("\n")[1].split("\t"))
