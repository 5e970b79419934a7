"""Finding specs: in a course's own folder first, then in the bundled bank."""

import os
from pathlib import Path

from grader.errors import Place, UserError, suggestion

BUNDLED = Path(__file__).resolve().parents[2] / "exercises"
SUFFIXES = (".yaml", ".yml")

TOPICS = {
    "prediction": "Prediction and interpretation",
    "simple-regression": "Simple regression and its identities",
    "normal-equations": "The design matrix, normal equations and singularity",
    "projection": "Projection and the hat matrix",
    "correlated-inputs": "Correlated inputs",
    "dummies": "Dummies, baselines and the trap",
    "interactions": "Interactions",
    "linearity": "Linearity in the parameters",
    "residual-plots": "Residual plots",
    "inference": "Assumptions and inference",
    "summaries": "Summaries, F tests and intervals",
    "model-choice": "Choosing a model",
    "diagnostics": "Influence, collinearity and normality",
    "log-responses": "Log responses",
    "ridge": "Ridge regression",
    "data-analysis": "Whole analyses of a data set",
    "gradient-descent": "Gradient descent",
    "code": "Writing solvers",
}
"""The bundled bank's topics in the order of teaching, each with its heading."""


def specs_in(folder: Path) -> dict[str, Path]:
    """Every spec under the folder, by id. Hidden files and folders are passed over."""
    found: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                path = Path(parent, name)
                if (first := found.setdefault(path.stem, path)) is not path:
                    raise UserError(f"has the same id as {first}. Rename one of them.", Place(path))
    return found


def catalogue(course: Path | None = None) -> dict[str, Path]:
    """The specs that a course can use, by id. The course is the current folder unless given."""
    return specs_in(BUNDLED) | specs_in((course or Path()) / "exercises")


def find(name: str | Path, course: Path | None = None, place: Place | None = None) -> Path:
    """The spec with this id, or at this path from the course."""
    path = (course or Path()) / name
    if path.suffix.lower() in SUFFIXES and path.is_file():
        return path
    known = catalogue(course)
    if str(name) in known:
        return known[str(name)]
    for suffix in SUFFIXES:
        for candidate in path / f"{path.resolve().name}{suffix}", Path(f"{path}{suffix}"):
            if candidate.is_file():
                return candidate
    mend = suggestion(Path(name).stem, known) or " `betahat list` shows them all."
    raise UserError(f"there is no exercise '{name}'.{mend}", place)
