"""Steps that the browser tests share."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

SUBMIT = 'button:text-is("Submit")'


def answer(page, label):
    return page.get_by_label(f"Answer to {label}")


def saved(page, label, text):
    """Types an answer, and waits until the server has it."""
    answer(page, label).fill(text)
    expect(page.locator(".saving")).to_contain_text("Draft saved")


def cell(page, label, row, column):
    return page.get_by_label(f"{label}, row {row}, column {column}")


def fill_grid(page, label, rows):
    for i, row in enumerate(rows, 1):
        for j, entry in enumerate(row, 1):
            cell(page, label, i, j).fill(str(entry))


def paste(target, text):
    target.evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        text,
    )


def upload(page, name, text):
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
