"""Starting an exercise of the course's own."""

import json
import os
import re
import shutil
from pathlib import Path

from grader import files
from grader.answers.registry import json_schema
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.generate.needed import needed_files
from grader.spec import bank

SKELETON = Path(__file__).with_name("starters") / "exercise.yaml"
SCHEMA = Path("exercises", "exercise.schema.json")
_SCHEMA_LINE = "# yaml-language-server: $schema="


def new_exercise(id: str, like: str | None) -> Path:
    """Write a spec under exercises/, from the skeleton or from the exercise `like`, and say where it is."""
    if not re.fullmatch(r"[^\W_][\w-]{0,80}", id):
        raise UserError(f"'{id}' cannot be an id. Use letters, digits and dashes, as in slope-by-hand.")
    if taken := bank.specs_in(Path("exercises")).get(id):
        raise UserError("is already there. Choose another id.", Place(taken))
    model = bank.find(like) if like else SKELETON
    companions = [os.path.normpath(name) for name in needed_files(Exercise.at(model))]
    path = Path("exercises", id if companions else "", f"{id}.yaml")
    if companions and path.parent.exists():
        raise UserError("is already there. Choose another id.", Place(path.parent))
    if outside := [name for name in companions if name.startswith("..") or os.path.isabs(name)]:
        raise UserError(f"uses {outside[0]}, which is outside its folder. Copy the spec by hand.", Place(model))

    for name in companions:
        (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(model.parent / name, path.parent / name)
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(SCHEMA, json.dumps(json_schema(), indent=1))
    text = re.sub(f"^{re.escape(_SCHEMA_LINE)}.*\n", "", files.decode(model.read_bytes()))
    files.write(path, f"{_SCHEMA_LINE}{'../' * bool(companions)}{SCHEMA.name}\n{text}")
    return path
