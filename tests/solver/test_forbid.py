import pytest

from grader.solver.forbid import violations
from grader.solver.modules import read_module
from grader.solver.program import build
from grader.solver.records import SourceFile

FORBIDDEN = ("numpy.linalg.lstsq", "sklearn", "eval")


def found(code, helper=""):
    program = build("solver", read_module(SourceFile("solver.py", code)), [SourceFile("helper.py", helper)])
    return violations(program, FORBIDDEN)


@pytest.mark.parametrize(
    "code",
    [
        "import numpy\nnumpy.linalg.lstsq(1)",
        "import numpy as np\ndef f(): return np.linalg.lstsq(1)[0]",
        "import numpy.linalg as la\nla.lstsq",
        "\nfrom numpy.linalg import solve, lstsq as fit",
        "from numpy import linalg as la\nla.lstsq",
        "from numpy.linalg import *\nlstsq(1)",
        "from numpy import *\nlinalg.lstsq(1)",
        "import numpy as np; a = np; b, c = a.linalg, 1\nb.lstsq",
        "import numpy as np\ngetattr(np.linalg, 'lstsq')",
        "import numpy as np\nnp.linalg._linalg.lstsq",
        "\n__import__('numpy').linalg.lstsq",
        "import importlib\nimportlib.import_module('numpy.linalg').lstsq",
        "import helper\nhelper.np.linalg.lstsq",
        "from helper import np as n\nn.linalg.lstsq",
    ],
)
def test_a_forbidden_function_is_caught_on_its_line(code):
    assert found(code, "import numpy as np") == ["solver.py, line 2 uses numpy.linalg.lstsq."]


def test_packages_builtins_and_helpers():
    assert found("import helper\neval('1')", "from sklearn.linear_model import Ridge") == [
        "helper.py, line 1 uses sklearn.",
        "solver.py, line 2 uses eval.",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "import numpy as np\nnp.linalg.solve  # not np.linalg.lstsq\n'np.linalg.lstsq'",
        "def lstsq(): pass\nlstsq()",
        "from numpy.linalg import *\ndef lstsq(): pass\nlstsq()",
        "def f(eval): return eval",
        "import numpy as np\nif __name__ == '__main__':\n    np.linalg.lstsq",
    ],
)
def test_innocent_code_is_left_alone(code):
    assert found(code, "import sklearn") == []


def test_forbidden_code_is_not_run_and_earns_nothing(grade, suite_of):
    result = grade(suite_of(forbid=("operator.mul",)), "from operator import mul\ndef double(x): return mul(2, x)")
    assert (result.verdict, result.share) == ("incorrect", 0)
    assert "solver.py, line 1 uses operator.mul." in result.feedback
