"""What kind of file a name says that it is."""

import re

from grader.solver.filenames import originals, split

# .md is here because students save answers that way; the empty one is a name with no extension.
TEXT = ("", ".txt", ".text", ".md")
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf")
PICTURES = (".gif", ".heic", ".jpeg", ".jpg", ".png", ".svg", ".webp")
ONLINE_TEXT = "onlinetext.html"
RECEIPT = "blackboard-receipt.txt"

_PROJECT_FILES = re.compile(
    r"(readme|licen[cs]e)(\.md)?|requirements\.txt|__init__\.py|results\.json|.*\.(toml|ini|cfg|lock)"
    r"|conftest(-\d+| ?\(\d+\))?\.py|test_\w+\.py|sheet-plot-\d+\.svg|new-.*\.blank"
)


def extension(file: str) -> str:
    return split(file)[1]


def is_copy_of(file: str, original: str) -> bool:
    (stem, own_extension), (original_stem, original_extension) = split(file), split(original)
    return own_extension == original_extension and original_stem in originals(stem)


def is_project_file(file: str) -> bool:
    """Whether this is one of the files that any repository has, or a plot of a Markdown sheet."""
    return bool(_PROJECT_FILES.fullmatch(file.lower()))
