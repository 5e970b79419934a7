"""Tables of what students type and paste. Every expected value is worked out here, apart from the readers."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import mpmath
import pytest

from grader.answers.reading import (
    Approximate,
    Context,
    UnreadableAnswer,
    read_expression,
    read_matrix,
    read_number,
    read_vector,
)

POINT = Context()
COMMA = Context(decimal="comma")
READERS = {"number": read_number, "vector": read_vector, "matrix": read_matrix, "expression": read_expression}


def cases(table):
    """A table of {expected: [typed, ...]} as pairs."""
    return [(typed, expected) for expected, texts in table.items() for typed in texts]


def row(text):
    return tuple(map(Fraction, text.split()))


def rows(text):
    return tuple(map(row, text.split(";")))


def refusal(read, typed, context=POINT):
    with pytest.raises(UnreadableAnswer) as caught:
        read(typed, context)
    assert caught.value.text == typed
    return caught.value


# fmt: off
NUMBERS = {
    "1.4": [
        "1.4.", "1.4,", "1.4;", "=7/5", "'1.4'", '"1.4"', "`1.4`", "**1.4**", "(1.4)", "[1.4]", "(1.4,)", "~1.4", "1,4",
        "1,4.", "7 ÷ 5", "7⁄5", "⁷⁄₅", "1⅖", "1 ⅖", r"1\frac{2}{5}", r"\dfrac75", r"\(1.4\)", "$$1.4$$", "$1.4$.",
        r"\boxed{1.4}", "1{,}4", "١٫٤", "\ufeff1.4\u200b", "\u00a01.4", "140 %", r"140\%", "140 percent", "14e-1",
        "14 e-1", "b1 = 7/5 = 1.4", "b1=1.4", "β̂₁ = 1.4", "β ̂_1=1.4", r"\hat\beta_1 = 1.4",
        r"$\hat{\beta}_{1}$ = 1.4", "R^2 = 1.4", "R² = 1.4", "SE(b1) = 1.4", "det(X'X) = 1.4", "(X'X)^-1 X'y = 1.4",
        "slope: 1.4", "e = 1.4", "e_3 = 1.4", "b1 = Sxy/Sxx = 7/5 = 1.4", "b1 = 7/5\n= 1.4", "1.4 = b1",
        "E[Y|X=2] = 1.4", "S_{xy} = 1.4", "b0 = ybar - b1*xbar = 3.5 - 1.4*1.5 = 1.4", "y(2, 3) = 1.4",
        "adjusted R-squared = 1.4", "{'b1': 1.4}", "array([1.4])", "array([[1.4]])", "array(1.4)", "np.float32(1.4)",
        "Fraction(7, 5)", "sp.Rational(7,5)", "Decimal('1.4')", "[1] 1.4", "## [1] 1.4", "ans =\n\n    1.4000\n",
        "Out[3]: 1.4", "  x \n1.4 ", "|-1.4|", "     [,1]\n[1,]  1.4", "sqrt(1.96)", "√1.96", "2.744^(1/3)",
        r"\sqrt[3]{2.744}", "1.40 (2 d.p.)", "1.40 to 2dp", "0.7(2)", "2(0.3 + 0.4)", "0.7 x 2", "0.7×2",
        "[2*(3 + 4)]/10", "1 + 2/5", "2.1 / 1 1/2", "𝟏.𝟒", "b1 <- 1.4",
    ],
    "-1.4": [
        "–1.4", "-1 2/5", "-1⅖", "-(7/5)", "7/-5", r"-\frac{7}{5}", r"\frac{-7}{5}", "(-1,4)", "[1] -1.4", "2 -3.4",
    ],
    "0.0013": ["1.3×10⁻³", "1.3 x 10^-3", "1.3*10**-3", r"1.3 \times 10^{-3}", "1,3·10^(-3)", "1,3E-03", "0.13%"],
    "11800": [
        "11 800", "11\u202f800", "11\u00a0800", "11'800", "11_800", r"11\,800", "11{,}800", "11,800.00", "11.800,0",
    ],
    "1234567": ["1,234,567", "1.234.567", "1 234 567"],
    "1234.567": ["1234,567", "1 234,567", "1.234,567"],
    "0.125": ["0,125", "⅛", "2^-3", "1/2^3"],
    "11.8": ["11.800", "11,8", "3 + 0.05(100) + 0.19(20)", "3 + 0.05 (100) + 0.19 (20)", "3 + 0.05·100 + 0.19·20"],
    "196": ["200-3-1", "n - p - 1 = 200 - 3 - 1 = 196", "df = 196"],
    "-4": ["-2^2"],
    "512": ["2^3^2"],
    "1/3": ["0.333...", "0.333…"],
    "25/14": ["25/14 ≈ 1.79", r"\frac{25}{14} \approx 1.786", "25/14 = 1.7857 ≈ 1.79", "1.79 ≈ 25/14"],
    "1.78": ["25/14 = 1.78"],
    "0.648": ["1.45/2.24 = 0.648"],
    "0.7": ["R^2 = 1 - 4.2/14 = 0.7 = 70%"],
}

NOT_NUMBERS = {
    "date": ["2024-03-04", "3/4/2024", "04/03/24", "2024/3/4", "4-Mar", "Mar-04", "03/04", "b1 = 3/4/2024"],
    "one": ["1.4, 1.5", "1.4; 1.5", "1.4\n1.5", "4 and 5", "4, x = 5", "b0 = 0.9, b1 = 1.4", "b0 = 0.9 b1 = 1.4",
            "b1 = 4 or b1 = 5", "1.4 +/- 0.2", "+-1.4", "1.4+-0.2", r"\pm 1.4", "[1,4]", "[1, 4]",
            "1.4 1.5", "1 3/2", "1/2 1/3", "1.4\t1.5"],
    "not a number": ["about 1.4", "1.4 kg", "£580", "1.4k", "inf", "∞", "0x10", "1.4j", "5!", "3x", "3x-1", "①", "½x"],
    "comparison": ["<0.05", "p ≤ 0.05", "x != 4"],
    "not equal": ["4 = 5", "7/5 = 1.5", "b1 = 1.4 = 1.6"],
    "under the '/'": ["1/2(3)", "1/2√2", "1/2pi"],
    "could": ["1·4", "1.4e", "1.4e^-3", "0.(3)", "1 100/200", "1.4 (0.65)", "-1.3 × 10−3", "7/5 (1.4)", "0.7 (70%)"],
    "one number": ["4.3.2024", "1,23,456", "1.4,5", "1e-1,2", "1,234.5.6"],
    "zero": ["1/0", "0^-1"],
    "real value": ["sqrt(-1)", "ln(0)", "(-8)^0.5"],
    "bracket": ["1.4)", "(1.4]", "()"],
    "Nothing follows": ["b1 ="],
    "missing": ["*3", "3 */ 4"],
    "one value": ["log(8,2)"],
    "digits": ["9^9^9^9", "1e999999999", "1e-5000", "9" * 1001, "exp(10^9)", "exp(-10^9)", "pi^10^9", "2^(10^9/3)",
               "10^999*10^999"],
    "nested": ["(" * 31 + "1" + ")" * 31, "-" * 200 + "1", "1^" * 200 + "1", "√" * 200 + "1"],
    "numbers and signs": ["1+" * 600 + "1"],
    "characters": ["1" * 5001],
    "": [r"0.\overline{3}", "0.3̇", ",5", ".", "-", "=", "?", "<b>1</b>", "__import__('os')"],
}

VECTORS = {
    "0.9 1.4": [
        "0.9,1.4", "0.9; 1.4", "0.9\n1.4", "0.9,\n1.4", "0.9\t1.4", "0.9\r\n1.4\r\n", "0.9 and 1.4", "(0.9, 1.4).",
        "[0.9, 1.4,]", "{0.9, 1.4}", "⟨0.9, 1.4⟩", "<0.9, 1.4>", "（0.9，1.4）", "0,9 1,4", "[0,9 1,4]", "0,9\n1,4",
        "0,9;1,4", "[0.9 1.4]'", "[0.9 1.4].'", "[0.9, 1.4]ᵀ", "[0.9, 1.4]T", r"(0.9, 1.4)^{\top}",
        "np.array([0.9, 1.4]).T", "t(c(0.9, 1.4))", "c(0.9,1.4)", "[[0.9], [1.4]]", "[[0.9]\n [1.4]]", "[[0.9, 1.4]]",
        "[0.9]\n[1.4]", "Matrix([[9/10], [7/5]])", "Matrix([\n[9/10],\n[ 7/5]])", "⎡9/10⎤\n⎢    ⎥\n⎣7/5 ⎦",
        "[9.0e-01 1.4e+00]", "[np.float64(0.9), np.float64(1.4)]", "array([0.9, 1.4], dtype=float32)",
        "[Fraction(9, 10), Fraction(7, 5)]", "['0.9', '1.4']", "[1] 0.9 1.4", "     [,1]\n[1,]  0.9\n[2,]  1.4",
        "(Intercept)    x \n   0.9   1.4 ", "const    0.9\nx1       1.4\ndtype: float64",
        "0    0.9\n1    1.4\nName: b, dtype: float64", "b =\n\n    0.9000\n    1.4000\n",
        "2-element Vector{Float64}:\n 0.9\n 1.4", "(18, 28)/20", "1/20 (18, 28)", "(1/20)[18; 28]",
        r"\frac{1}{20}\begin{bmatrix}18\\28\end{bmatrix}", "0,05*[18 28]", "-[-0.9 -1.4]", "[18 28]./20",
        "[18 28]'/20", "[9/10, 1 2/5]", "[9/10 7/5]", "[9 / 10  7 / 5]", "[(1 - 0.1) (3 + 4)/5]",
        r"\left(\frac{9}{10},\ \frac{7}{5}\right)",
        r"\left[\begin{matrix}\frac{9}{10}\\\frac{7}{5}\end{matrix}\right]", "$0.9$, $1.4$", "β̂ = (0.9, 1.4)",
        "beta = 0.9, 1.4", "b = 0.9 1.4", "b = (18, 28)/20 = (0.9, 1.4)", "b = (X'X)^-1 X'y = [0.9; 1.4]",
        "b = [14 -6; -6 4]/20 * [12; 25] = [0.9; 1.4]", "b0=0.9,b1=1.4", "b0 = 0.9 b1 = 1.4", "b0=0,9, b1=1,4",
        "b0 = 0.9\nb1 = 1.4", "b1 = 1.4, b0 = 0.9", "β₁ = 1.4 and β₀ = 0.9", r"\hat\beta_1 = 1.4, \hat\beta_0 = 0.9",
        "b0 = 9/10 = 0.9, b1 = 7/5 = 1.4", "(b0, b1) = (0.9, 1.4)", "(b1, b0) = (1.4, 0.9)", "b1, b0 = 1.4, 0.9",
        "[b1 b0]' = [1.4 0.9]'", "beta = (b1 = 1.4, b0 = 0.9)", "beta: b1 = 1.4, b0 = 0.9",
        "intercept: 0.9, slope: 1.4", "{'b1': 1.4, 'b0': 0.9}", "b[1] = 1.4, b[0] = 0.9", "[90%, 140%]",
        "[sqrt(0.81) sqrt(1.96)]", "(■(0.9@1.4))", ">>> beta\narray([0.9, 1.4])", "> coef(fit)\n[1] 0.9 1.4",
        "0.9, and 1.4", "b = 2×1\n  0.9\n  1.4",
    ],
    "2 -3": ["2 -3", "[2 −3]", "[2,-3]", "[2, - 3]", "[ 2. -3.]", "[2.,-3.]", "[2 1 - 4]", "[+2 -3]"],
    "-1": ["[2 - 3]", "[2-3]"],
    "1 234": ["[1,234]", "[1 234]"],
    "0.9 1.125": ["0,9; 1,125", "b0 = 0,9, b1 = 1,125"],
    "1 1/2": ["[1 1/2]", "[1 ½]"],
    "1 2 3": [
        "1,2,3", "[1,2, 3]", "[1 ,2 ,3]", "[1] 1 2\n[3] 3", "[1, 2,\n 3]", "x1 = 1, 2, 3", "x1 = 1 x2 = 2 x3 = 3",
    ],
    "1 2 -3": ["[1,2,-3]"],
    "11800 12400": ["[11,800, 12,400]", "11,800; 12,400", "[11 800, 12 400]", "11,800 12,400", "11 800\t12 400",
                    "   1.0e+04 *\n\n    1.1800    1.2400"],
    "50 61": ["50 x 61", "50×61", "(50, 61)", "50 by 61"],
}

NOT_VECTORS = {
    "missing": ["[0.9,, 1.4]", "[, 1]", "[1;; 2]"],
    "could": ["0,9, 1,4", "[500,120, 50]", "[1,000,2,000]", "[1 000 2 000]", "[2 -3, 4]"],
    "side by side": ["[1, 2 3]"],
    "matrix": ["[[1, 2], [3, 4]]", "[1 2; 3 4]", "[1, 2; 3, 4]"],
    "empty": ["[]"],
    "twice": ["b0 = 1, b0 = 2"],
    "out of order": ["a = 1, b2 = 3, b1 = 2"],
    "multiplied or divided": ["[1 2] + 1", "1/[1 2]", "[1 2]^2", "[1 2]*[3 4]"],
    "not equal": ["[1, 2] = [2, 1]"],
    "": [
        "[1, 2, ...]", "[1, nan]", "0.9, b1 = 1.4", "[1, 2] or [2, 1]", "[1, 3/4/2024]", "[1, [2, 3]]", "b0 = 1, b1 =",
    ],
}

MATRICES = {
    "1 2; 3 4": [
        "1 2; 3 4", "1 2\n3 4", "1,2\n3,4", "1, 2,\n3, 4", "1\t2\r\n3\t4\r\n", "1;2\n3;4", "[1,2;3,4]", "[1, 2; 3, 4;]",
        "[1 2;\n 3 4]", "[1 2, 3 4]", "[[1 2]\n [3 4]]", "[[1. 2.] [3. 4.]]", "[[1,2][3,4]]", "[1 2]\n[3 4]",
        "[1, 2], [3, 4]", "((1, 2), (3, 4))", "{{1,2},{3,4}}", "={1,2;3,4}", "[[1, 2]; [3, 4]]", "[1 3; 2 4]'",
        "[[1, 3], [2, 4]]^T", "array([[1., 2.],\n       [3., 4.]])", "Matrix([\n[1, 2],\n[3, 4]])",
        "⎡1  2⎤\n⎢    ⎥\n⎣3  4⎦", "| 1 2 |\n| 3 4 |", "     [,1] [,2]\n[1,]    1    2\n[2,]    3    4",
        "   0  1\n0  1  2\n1  3  4", "   a  b\n0  1  2\n1  3  4", "  (Intercept) x\n(Intercept) 1 2\nx 3 4",
        "a\tb\n1\t2\n3\t4", "matrix(c(1,3,2,4), 2)", "matrix(c(1,2,3,4), nrow=2, byrow=TRUE)", "rbind(c(1,2), c(3,4))",
        "cbind(c(1,3), c(2,4))", "np.matrix('1 2; 3 4')", "ans =\n\n     1     2\n     3     4\n", "X'X = [1 2; 3 4]",
        "XᵀX = 1 2; 3 4", "(X'X)^{-1} =\n[[1, 2],\n [3, 4]]",
        "\\begin{bmatrix}\n1 & 2 \\\\\n3 & 4 \\\\\n\\end{bmatrix}",
        r"\left(\begin{array}{cc}1&2\\3&4\end{array}\right)",
        r"$X^\top X = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$", "[■(1&2@3&4)]", "row 1: 1 2\nrow 2: 3 4",
        "[[1; 2]; [3; 4]]",
    ],
    "0.7 -0.3; -0.3 0.2": [
        "(1/20)[14 -6; -6 4]", "1/20[14 -6; -6 4]", "[14 -6; -6 4]/20", "0.05 [14 -6; -6 4]", "1/20 x [14 -6; -6 4]",
        "1/20 * (14 -6; -6 4)", "(1/20) ((14, -6), (-6, 4))", "[0,7 -0,3; -0,3 0,2]", "0,7;-0,3\n-0,3;0,2",
        "[[0,7; -0,3]; [-0,3; 0,2]]", "[[0,7; -0,3], [-0,3; 0,2]]", "[[ 0.7 -0.3]\n [-0.3  0.2]]", "[.7,-.3;-.3,.2]",
        r"\frac{1}{20}\begin{bmatrix}14 & -6\\ -6 & 4\end{bmatrix}", "1/(4*14 - 6*6) [14 -6; -6 4]",
        r"\left[\begin{matrix}\frac{7}{10} & - \frac{3}{10}\\- \frac{3}{10} & \frac{1}{5}\end{matrix}\right]",
        "[14 -6; -6 4]/20 = [0.7 -0.3; -0.3 0.2]", "ans =\n\n   1.0e-01 *\n\n    7.0   -3.0\n   -3.0    2.0",
    ],
    "1 2 3": ["[1, 2, 3]", "1 2 3", "[[1, 2, 3]]"],
    "1; 2; 3": ["[1; 2; 3]", "[[1], [2], [3]]", "[1 2 3]'"],
    "1 2 3; 4 5 6": ["matrix(c(1,4,2,5,3,6), ncol=3)", "matrix(c(1,2,3,4,5,6), 2, 3, byrow=T)"],
}

NOT_MATRICES = {
    "differ in length": ["1 2\n3", "[1 2; 3 4 5]", "[[1, 2], 3]"],
    "rows or columns": ["[[1; 2], [3; 4]]"],
    "": [
        "inv([1 2; 3 4])", "[1 2; 3 4]^-1", "[[[1, 2], [3, 4]], [[1, 2], [3, 4]]]",
        r"\begin{vmatrix}1&2\\3&4\end{vmatrix}",
    ],
}

SYMBOLS = Context(symbols=("x", "x1", "x2", "b0", "b1", "TV", "Radio"))
EXPRESSIONS = {
    "-2 + 1.5*x1": [
        "-2+1.5x1", "−2 + 1,5·X₁", "-2 + 1.5x_{1}", "ŷ = -2 + 1.5 x_1.", r"$\hat{y} = -2 + 1.5\,x_1$", "-2 + 1.5x1 = y",
        "E[Y|X] = -2 + 1.5x1", "dy/dx2 = -2 + 1.5x1", "∂y/∂x2 = -2 + 1.5x1", "f(x1, x2) = -2 + 1.5*x1", "-2 + 1.5𝑥₁",
        "y = (3x1 - 4)/2 = -2 + 1.5x1", "b2 + b3 x1 = -2 + 1.5x1", "x2 = -2 + 1.5x1", "y ~ -2 + 1.5x1",
    ],
    "b0 + b1*x1": ["β₀ + β₁x₁", "beta_0 + beta_1 x_1", r"\beta_0+\beta_{1}X_1", "b0+b1x1", "β̂₀ + β̂₁x₁",
                   r"\hat\beta_0 + \hat{\beta}_1 x_1", r"\hat{\beta_0} + \hat{\beta_{1}}x_1", "B0 + B1*X1",
                   r"y_i = \beta_0 + \beta_1 x_{i1}"],
    "x1*x2": ["x1x2", "x₁x₂", "x1 x2", "x_1x_2", "(x1)(x2)", r"x_1 \cdot x_2", "x1 × x2", r"x_{1}x_{2}"],
    "TV*Radio": ["TVRadio", "TV:Radio", "tv radio", r"\text{TV}\times\mathrm{Radio}", r"\text{TV}\text{Radio}"],
    "1/2*x": ["1/2 x", "(1/2)x", "½x", r"\frac12 x", "1/2*x"],
    "1/(2*x)": ["1/(2x)", r"\frac{1}{2x}"],
    "x1^2*x2": ["x1^2x2", "x₁²x₂", "x1**2*x2"],
    "-x^2": ["-x^2"],
    "(-x)^2": ["(-x)²"],
    "x - (x1 - 1)": ["x-(x1-1)"],
    "x*ln(x)": ["x log(x)", "x ln x", "xlnx", r"x\ln x", r"x \log{\left(x \right)}", "x*np.log(x)"],
    "2*e^(-x)": ["2e^-x", "2 e^{-x}", "2*E**(-x)"],
    "abs(x - 1)": ["|x - 1|", "Abs(x - 1)", r"\left|x-1\right|"],
    "b0 - x": ["b0\n  - x"],
    "sqrt(x)/2": ["√x/2", r"\frac{\sqrt{x}}{2}"],
    "log10(x)": ["log10(x)", r"\log_{10} x", "log₁₀(x)"],
    "0.002*x": ["2e-3x", "0,002x"],
}

NOT_EXPRESSIONS = {
    "under the '/'": ["1/2x", "3/2x1", "1 / 2 x", "x/2(x + 1)", "1/x1x2", "1/-2x"],
    "applies to": ["ln 2x", "√2x"],
    "in the power": ["e^2x"],
    "x, x1, x2, b0, b1, TV, Radio": ["2z", "x3", "2 + Newspaper", "x12"],
    "side by side": ["x 2"],
    "left side": ["2y = 4x", "y - 2 = 3x"],
    "not equal": ["2x + 1 = 0"],
    "one": ["x, x1", "y = x or y = 2x"],
}
# fmt: on


@pytest.mark.parametrize(("typed", "value"), cases(NUMBERS))
def test_number(typed, value):
    read = read_number(typed, POINT)
    assert read == Fraction(value)
    assert not isinstance(read, Approximate)


@pytest.mark.parametrize(("typed", "value"), cases(VECTORS))
def test_vector(typed, value):
    assert read_vector(typed, POINT) == row(value)


@pytest.mark.parametrize(("typed", "value"), cases(MATRICES))
def test_matrix(typed, value):
    assert read_matrix(typed, POINT) == rows(value)


@pytest.mark.parametrize(("typed", "reading"), cases(EXPRESSIONS))
def test_expression(typed, reading):
    assert str(read_expression(typed, SYMBOLS)) == reading


@pytest.mark.parametrize(
    ("read", "context", "typed", "cause"),
    [
        pytest.param(read, context, typed, cause, id=f"{read.__name__}-{typed[:30]}")
        for read, context, table in [
            (read_number, POINT, NOT_NUMBERS),
            (read_vector, POINT, NOT_VECTORS),
            (read_matrix, POINT, NOT_MATRICES),
            (read_expression, SYMBOLS, NOT_EXPRESSIONS),
        ]
        for typed, cause in cases(table)
    ],
)
def test_refusal_names_the_cause(read, context, typed, cause):
    assert cause in refusal(read, typed, context).message


@pytest.mark.parametrize(
    ("typed", "culprit"),
    [("β̂₁ ≈ 2¼ kg", "kg"), (r"$\frac{1}{2} \times q$", "q"), ("np.float64(1.4.2)", "1.4.2"), ("3² + 1/0", "/0")],
)
def test_pointer_is_into_the_text_as_typed(typed, culprit):
    assert refusal(read_number, typed).position == typed.index(culprit)


def test_comma_course():
    assert read_number("11,800", COMMA) == Fraction("11.8")
    assert read_number("11.800", COMMA) == Fraction("11.8")
    assert read_number("24,690.5", COMMA) == read_number("24.690,5", COMMA) == Fraction("24690.5")
    assert read_vector("(0,9, 1,4)", COMMA) == row("0.9 1.4")
    assert read_vector("[1,2,3]", COMMA) == row("1 2 3")
    assert read_vector("[0.9,1.4]", COMMA) == row("0.9 1.4")
    assert read_vector("(0,5)[2; 4]", COMMA) == row("1 2")
    assert read_matrix("[[0,5, 1], [2, 1,250]]", COMMA) == rows("0.5 1; 2 1.25")


@pytest.mark.parametrize(
    ("unit", "typed", "value"),
    [
        ("$", "$580", "580"),
        ("$", r"$\$580$", "580"),
        ("$", "580 Dollars", "580"),
        ("dollars", "US$ 1,580.50", "1580.5"),
        ("$", "$500 + $80 = $580", "580"),
        ("£", "-£5", "-5"),
        ("£", "£-5", "-5"),
        ("£", "GBP 5", "5"),
        ("£", r"\pounds 5", "5"),
        ("€", "5,50 €.", "5.5"),
        ("units", "1 Unit", "1"),
        ("units", "190UNITS", "190"),
        ("units", "units = 190 (units)", "190"),
        ("units", r"190\text{ units}", "190"),
        ("thousand units", "11.8 thousand units", "11.8"),
        ("thousand units", "11.8k", "11.8"),
        ("thousands of units", "11.8 thousand units", "11.8"),
        ("£ thousand", "£11.8k", "11.8"),
        ("units per £1000", "190 units per £1000", "190"),
        ("units per £1000", "190 units per £1,000", "190"),
        ("units per £1000", "190 units", "190"),
        ("£ per year", "£4/yr", "4"),
        ("kg/m²", "24 kg/m^2", "24"),
        ("cm", "170 centimetres", "170"),
        ("°C", "21 °C", "21"),
        ("%", "70%", "70"),
        ("%", "70", "70"),
        ("percent", "70 %", "70"),
        ("%", "0.7 = 70 per cent", "70"),
        ("percentage points", "5 percentage points", "5"),
        ("percentage points", "5%", "5"),
    ],
)
def test_own_unit(unit, typed, value):
    assert read_number(typed, Context(unit=unit)) == Fraction(value)


@pytest.mark.parametrize(
    ("unit", "typed"),
    [("£", "$580"), ("cm", "1.7 m"), ("units", "11.8 thousand"), ("thousand units", "11800 units"), ("£", "£")],
)
def test_other_unit_is_refused(unit, typed):
    assert unit in refusal(read_number, typed, Context(unit=unit)).message


@pytest.mark.parametrize("typed", ["[$5, -$7]", "$5 -$7", "5$ -7$", "a = $5, b = $-7", "(5, -7) dollars", "$5,-$7"])
def test_unit_on_entries(typed):
    assert read_vector(typed, Context(unit="$")) == (5, -7)


REGIONS = Context(labels=("Intercept", "East", "West"))


@pytest.mark.parametrize(
    "typed",
    [
        "620, 5, -70",
        "West = -70, East = 5, Intercept = 620",
        "west: -70; EAST: 5; intercept: 620",
        "West -70, East 5, Intercept 620",
        "β₀ = 620, β_West = -70, β_East = 5",
        r"\beta_0 = 620, \beta_{\text{West}} = -70, \beta_{\text{East}} = 5",
        "(West, East, Intercept) = (-70, 5, 620)",
        "(Intercept) regionWest regionEast\n 620 -70 5",
        "Intercept 620\nC(region)[T.West] -70\nC(region)[T.East] 5\ndtype: float64",
        "{'West': np.float64(-70.0), 'East': 5, 'const': 620}",
    ],
)
def test_labels_set_the_order(typed):
    assert read_vector(typed, REGIONS) == (620, 5, -70)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Intercept = 1, East = 2, North = 3", "'North' is not"),
        ("Intercept = 1, East = 2, east = 3", "East is given twice"),
        ("Intercept = 1, East = 2", "no value for West"),
        ("West = 1", "no value for Intercept"),
        ("West = 1, 2, 3", "Only some"),
        ("Intercept - 1, East - 2, West - 3", "dash"),
    ],
)
def test_faulty_labels(typed, cause):
    assert cause in refusal(read_vector, typed, REGIONS).message


def test_labels_are_matched_loosely():
    context = Context(labels=("b0", "b1"))
    for typed in ["beta1 = 2, b_0 = 1", "β̂₁ = 2; β̂₀ = 1", "slope = 2, intercept = 1", "b1_hat = 2, b0_hat = 1"]:
        assert read_vector(typed, context) == (1, 2)
    for typed in ["x1 2\nconst 1\ndtype: int64", "(Intercept) x\n1 2", "x = [1, 2]"]:
        assert read_vector(typed, context) == (1, 2)


INTERVAL = Context(labels=("lower", "upper"))


@pytest.mark.parametrize(
    "typed",
    [
        "(5-2,5+2)",
        "[5 – 2,7]",
        "[3-7]",
        "3,0-7,0",
        "95% CI [3, 7]",
        "CI (3; 7)",
        "The CI: 3 to 7",
        "interval is 3 to 7",
    ],
)
def test_an_interval(typed):
    assert read_vector(typed, INTERVAL) == (3, 7)


@pytest.mark.parametrize("typed", ["CI: 1 to 2, PI: 3 to 4", "b = 1-2 or b = 3-4", "90% CI: 1-2\n95% CI: 3-4"])
def test_two_intervals_are_refused(typed):
    refusal(read_vector, typed, INTERVAL)


def test_a_spaced_x_that_is_no_symbol_is_a_times_sign():
    context = Context(symbols=("x1", "x2"))
    assert str(read_expression("1.5 x x1 x x2", context)) == "1.5*x1*x2"
    assert "not a symbol" in refusal(read_expression, "1.5 x 1", context).message


def test_a_symbol_like_an_exponent_is_a_symbol():
    assert str(read_expression("2e1 + 3e2", Context(symbols=("e1", "e2")))) == "2*e1 + 3*e2"


def test_symbols_that_differ_only_in_case_stay_apart():
    context = Context(symbols=("x", "X", "e", "a", "b", "ab"))
    assert read_expression("X - 2x + e + ab", context).symbols == ("X", "x", "e", "ab")
    assert "could be" in refusal(read_expression, "abx", context).message


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("√2/5", lambda: mpmath.sqrt(2) / 5),
        ("2^(1/3)", lambda: mpmath.cbrt(2)),
        ("sqrt2", lambda: mpmath.sqrt(2)),
        ("2π", lambda: 2 * mpmath.pi),
        ("e^2", lambda: mpmath.exp(2)),
        ("ln 3 - exp(-1)", lambda: mpmath.log(3) - mpmath.exp(-1)),
        ("log2(10)", lambda: mpmath.log(10, 2)),
        ("sqrt(2)^101", lambda: mpmath.sqrt(2) ** 101),
    ],
)
def test_irrational_values_have_sixty_digits(typed, value):
    read = read_number(typed, POINT)
    assert isinstance(read, Approximate)
    with mpmath.workdps(80):
        assert abs(mpmath.mpf(read.numerator) / read.denominator / value() - 1) < 1e-60


def test_irrational_parts_that_cancel_leave_no_noise():
    assert read_number("sqrt(2)^2", POINT) == 2
    assert read_number("sqrt(2)*sqrt(3) - sqrt(6)", POINT) == 0


def test_formula_at_a_point():
    formula = read_expression("sqrt(x)/(x1 - 1)", SYMBOLS)
    assert formula.symbols == ("x", "x1")
    assert formula.at({"x": Fraction(9, 4), "x1": Fraction(3)}) == Fraction(3, 4)
    assert formula.at({"x": Fraction(-1), "x1": Fraction(3)}) is None
    assert formula.at({"x": Fraction(4), "x1": Fraction(1)}) is None


def test_formula_of_high_degree_is_exact_and_a_tower_is_refused():
    x = Fraction(10**40 + 1, 10**39 + 7)
    polynomial = " + ".join(f"{k}x^{k}" for k in range(1, 61))
    assert read_expression(polynomial, SYMBOLS).at({"x": x}) == sum(k * x**k for k in range(1, 61))
    with pytest.raises(UnreadableAnswer, match="too large") as caught:
        read_expression("x^9^9", SYMBOLS).at({"x": x})
    assert (caught.value.text, caught.value.position) == ("x^9^9", 1)


def shared_cases():
    lines = Path(__file__).with_name("typed-answers.jsonl").read_text(encoding="utf-8").splitlines()
    return [case for case in map(json.loads, lines) if case["type"] in READERS and case["verdict"] != "blank"]


@pytest.mark.parametrize("case", shared_cases(), ids=lambda case: case["why"])
def test_model_labelled_cases_are_refused_only_if_invalid(case):
    context = Context(unit=case.get("unit", ""), symbols=tuple(case.get("symbols", ())))
    try:
        READERS[case["type"]](case["typed"], context)
    except UnreadableAnswer:
        assert case["verdict"] == "invalid"
    else:
        assert case["verdict"] != "invalid"


def documented(heading, column):
    page = (Path(__file__).parents[2] / "docs" / "answers.md").read_text(encoding="utf-8")
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    cells = [line.split("|")[column] for line in section.splitlines() if line.startswith("|")]
    examples = [example for cell in cells for example in cell.split("`")[1::2]]
    assert examples
    return examples


def test_the_manual_is_true():
    context = Context(symbols=("x", "x1", "x2", "b0", "b1"))
    for heading, read in zip(["Numbers", "Vectors", "Matrices", "Expressions"], READERS.values(), strict=True):
        for typed in documented(heading, 2):
            assert read(typed, context)
    for typed in documented("What is refused", 1):
        refusal(read_expression if "x" in typed else read_vector if "[" in typed else read_number, typed, context)


def test_reading_loads_no_heavy_library():
    script = (
        "import sys; from grader.answers.reading import *; read_number('sqrt(2)/5', Context());"
        "print([name for name in ('sympy', 'numpy', 'mpmath') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
