"""Starting a course's folder."""

from collections.abc import Sequence
from pathlib import Path

from grader import files
from grader.course.course import PRIVATE, SETTINGS, load_course
from grader.errors import Place, UserError, suggestion

STARTERS = Path(__file__).with_name("starters")
READY = STARTERS / "assignments"


def ready_assignments() -> dict[str, Path]:
    """The assignments that `init` can add to a course, by name."""
    return {path.stem: path for path in sorted(READY.glob("*.yaml"))}


def check_ready(assignments: Sequence[str]) -> None:
    """Raise `UserError` unless each name is that of a ready assignment, or `all`."""
    ready = ready_assignments()
    for name in assignments:
        if name not in ready and name != "all":
            mend = suggestion(name, ready) or f" They are: {', '.join(ready)}."
            raise UserError(f"there is no ready assignment '{name}'.{mend}")


def start_course(folder: Path, assignments: Sequence[str] = ()) -> list[Path]:
    """Add whatever a course lacks, and return the new files. No file that is there is touched."""
    check_ready(assignments)
    ready = ready_assignments()
    is_new = not (folder / SETTINGS).exists()
    has_secret = (folder / PRIVATE / "secret").exists()
    wanted = {f"{name}.yaml": path for name, path in ready.items() if name in assignments or "all" in assignments}
    if is_new:
        wanted |= {name: STARTERS / name for name in (SETTINGS, "hw1.yaml", "hw1.policy.yaml")}
        wanted[".gitignore"] = STARTERS / "gitignore"
        if not any(folder.glob("roster.*")):
            wanted["roster.csv"] = STARTERS / "roster.csv"
    if not has_secret and any(folder.glob("issued/*.jsonl")) and not assignments:
        mend = "Copy .betahat/secret from where they were issued. If it is lost, write any long random text there."
        raise UserError(f"has issued sheets but no secret. {mend}", Place(folder))

    (folder / "exercises").mkdir(parents=True, exist_ok=True)
    made = [folder / name for name in wanted if not (folder / name).exists()]
    for path in made:
        files.write(path, wanted[path.name].read_bytes())
    if not has_secret and not any(folder.glob("issued/*.jsonl")):
        course = load_course(folder)
        course.make_secret()
        made.append(course.private / "secret")
    return made
