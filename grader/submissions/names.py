"""What a file's name says about it, once browsers, editors and an LMS have added to that name."""

import re

# .md is here because students save answers that way; the empty one is a name with no extension.
TEXT = ("", ".txt", ".text", ".md")
CODE = (".py", ".ipynb")
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf")
PICTURES = (".gif", ".heic", ".jpeg", ".jpg", ".png", ".svg", ".webp")
ONLINE_TEXT = "onlinetext.html"

_COPY_MARK = re.compile(r"(?: ?\(\d+\)|[-_ ]\d{1,2}|[-_ ]{1,3}copy(?: \d+)?)$")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,7}$")
_PROJECT_FILES = re.compile(
    r"(readme|licen[cs]e)(\.md)?|requirements\.txt|__init__\.py|conftest\.py|results\.json|.*\.(toml|ini|cfg|lock)"
    r"|test_\w+\.py|sheet-plot-\d+\.svg"
)


def split(file: str) -> tuple[str, str]:
    """The stem in lower case, and the real extension: `Solver.py.txt` gives `solver` and `.py`."""
    stem, extension = _split_once(file.strip().lower())
    inner_stem, inner = _split_once(stem)
    if inner in (".txt", *CODE):
        return inner_stem, inner if extension == ".txt" else extension
    return stem, extension


def originals(stem: str) -> list[str]:
    """The stem, and what it may be a copy of, nearest first: `solver-1 (2)`, `solver-1`, `solver`."""
    stems = [stem.removeprefix("copy of ")]
    while (shorter := _COPY_MARK.sub("", stems[-1])) != stems[-1] and len(stems) < 4:
        stems.append(shorter)
    return stems


def is_copy_of(file: str, original: str) -> bool:
    (stem, extension), (original_stem, original_extension) = split(file), split(original)
    return extension == original_extension and original_stem in originals(stem)


def is_project_file(file: str) -> bool:
    """Whether this is one of the files that any repository has, or a plot of a Markdown sheet."""
    return bool(_PROJECT_FILES.fullmatch(file.lower()))


def _split_once(name: str) -> tuple[str, str]:
    found = _EXTENSION.search(name)
    return (name[: found.start()], found[0]) if found else (name, "")
