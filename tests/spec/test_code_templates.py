"""`<< >>` in a code part's files."""

import ast
from fractions import Fraction
from pathlib import Path
from textwrap import dedent

import pytest

from grader.errors import Place, UserError
from grader.spec.code_template import code_template

VALUES = {"n": 3, "yes": True, "no": False, "third": Fraction(1, 3), "low": -2, "name": "O'Neil", "kind": "ols"}


class Given(dict):
    """The least of a draw's scope."""

    symbolic = False

    def once(self, work):
        return work.work_out(self)


def filled(text):
    return code_template(text, Place("solver.py"), frozenset(VALUES)).fill(Given(VALUES))


@pytest.mark.parametrize(
    ("template", "code"),
    [
        ("return << n >> * x", "return 3 * x"),
        ("x = <<n>>+<<n>>", "x = 3+3"),
        ("a if << yes >> else b", "a if True else b"),
        ("x ** << third >>", "x ** (1/3)"),
        ("<< low >> ** 2 + << low >>", "(-2) ** 2 + -2"),
        ("x = << [n / 2, kind, [no]] >>", "x = [1.5, 'ols', [False]]"),
        ("x = << sqrt(n + 1 / 16) >>, << sqrt(n) >>", "x = 1.75, 1.7320508075688772"),
        ("def fit_<< kind >>(X): pass", "def fit_ols(X): pass"),
        ("def << kind >>(X, y<< ', w' if yes else '' >>): pass", "def ols(X, y, w): pass"),
        ("f(x)\n<< kind >>(x)", "f(x)\nols(x)"),
        ("b<< '[::-1]' if yes else '' >> if c else d", "b[::-1] if c else d"),
        ("x = '<< name >>', \"<< name >>\"", "x = 'O\\'Neil', \"O'Neil\""),
        ('"""Adds << n >> rows."""  # and << n >> more', '"""Adds 3 rows."""  # and 3 more'),
        ("x = 1 << n >> 2; y = << n >>", "x = 1 << n >> 2; y = 3"),
        ("x = 1 << << n >>", "x = 1 << 3"),
    ],
)
def test_values_are_written_as_python(template, code):
    assert filled(template) == code


@pytest.mark.parametrize(
    "code",
    [
        "x = 1 << n >> 2",
        "x = 1<<n>>2",
        "x = (1<< n) + (n >> 2)",
        "x = 1 << n\ny = n >> 1",
        "x = (a\n     << n\n     >> 2)",
        "x <<= n; n >>= 1",
        "x <<= n\nn >>= 1",
        "x = a[0] << n >> -b",
        "# << your code here >>",
        "pass  # <<TODO>>",
        "print('<<' + n + '>>')",
        "print('<< done >>')",
        '"""\n>>> 1 << n\n8\n>>> 2\n"""',
        "if True:\n    x = 1 << 2",
    ],
)
def test_pythons_own_brackets_stay(code):
    assert filled(code) == code


def test_the_standard_librarys_shifts_stay():
    names = frozenset({"n", "k", "x", "i", "e", "shift", "bits", "value"})
    for name in "_pydecimal", "fractions", "random", "statistics", "base64", "uuid", "ipaddress", "zipfile":
        for path in Path(ast.__file__).parent.glob(f"{name}.py"):
            assert code_template(path.read_text(encoding="utf-8"), Place(path), names).expressions == []


def test_only_the_branches_that_are_taken_remain():
    template = """\
        def f(x):
            if << no >>:
                return 1
            elif << yes >>:
                if << n > 2 >>:
                    x += 1

                if x:
                    x += 2
            else:
                return 3

            if << no >>:
                x += 4

            if << no >>:
                x += 5
            elif x:
                x += 6
            for _ in x:
                if << no >>:
                    x += 7
        """
    expected = """\
        def f(x):
            x += 1

            if x:
                x += 2

            if False:
                x += 5
            elif x:
                x += 6
            for _ in x:
                pass
        """
    assert filled(dedent(template)) == dedent(expected)


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("\nx = << thrid >>", "solver.py:2: there is no variable 'thrid'. Did you mean 'third'"),
        ("x = << n >>\n'<< knid >>'", "solver.py:2: there is no variable 'knid'"),
        ("x = << n + >>", "solver.py:1: `n \\+` is not an expression"),
        ("x = << between(1, n) >>", "draws at random"),
    ],
)
def test_faults_are_placed(template, message):
    with pytest.raises(UserError, match=message):
        filled(template)
