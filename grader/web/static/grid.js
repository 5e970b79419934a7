// A grid of cells over a matrix's text box. The box stays the answer: rows on lines and tabs between cells,
// as a spreadsheet copies them. The grid always starts at 2 × 2, since the key's size is part of the answer.
const GAP = "?";
const LARGEST = 12;

export function offerGrid(box) {
  const label = box.name;
  const cells = element("div", { className: "cells", role: "group", ariaLabel: `Answer to ${label}` });
  const grid = element("div", { className: "grid" }, cells);
  const toggle = element("button", { type: "button", className: "link", onclick: () => show(grid.hidden, true) });
  const steppers = [stepper("row", 0), stepper("column", 1)];
  const how = document.getElementById(`how-${label}`);
  const instruction = how.textContent;
  let rows, size;
  cells.setAttribute("aria-describedby", box.getAttribute("aria-describedby"));
  box.after(grid, element("div", { className: "sizes" }, ...steppers, toggle));

  function stepper(noun, axis) {
    const button = (sign, verb, step) =>
      element("button", { type: "button", ariaLabel: `${verb} a ${noun} in ${label}`, onclick: () => resize(axis, step) }, sign);
    return element("span", {}, noun === "row" ? "Rows" : "Columns", button("−", "Remove", -1), button("+", "Add", 1));
  }

  function show(asGrid, focus) {
    box.hidden = asGrid;
    for (const part of [grid, ...steppers]) part.hidden = !asGrid;
    toggle.textContent = asGrid ? "Type it as text" : "Use a grid";
    how.textContent = asGrid ? instruction.replace(/Type it row by row.*?\]\./, "Give the grid the right size.") : instruction;
    if (asGrid) {
      rows = split(box.value);
      size = box.value.trim() ? [rows.length, Math.max(...rows.map((row) => row.length))] : [2, 2];
      size = size.map((count) => Math.min(count, LARGEST));
      draw();
    }
    box.toggleAttribute("data-gaps", asGrid && box.value.includes(GAP));
    if (focus) (asGrid ? cells.firstChild : box).focus();
  }

  // Cells outside the grid are remembered, so a row removed by mistake comes back.
  function resize(axis, step) {
    size[axis] = Math.min(Math.max(size[axis] + step, 1), LARGEST);
    draw();
    write();
  }

  function table(cell) {
    return Array.from({ length: size[0] }, (_, i) => Array.from({ length: size[1] }, (_, j) => cell(i, j)));
  }

  function draw() {
    cells.style.setProperty("--columns", size[1]);
    cells.replaceChildren(...table(cellAt).flat());
  }

  function cellAt(i, j) {
    return element("input", {
      value: rows[i]?.[j] ?? "",
      ariaLabel: `${label}, row ${i + 1}, column ${j + 1}`,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      oninput(event) {
        event.stopPropagation();
        (rows[i] ??= [])[j] = event.target.value;
        write();
      },
      onkeydown(event) {
        const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
        if (step) cells.children[(i + step) * size[1] + j]?.focus();
      },
      onpaste(event) {
        const text = event.clipboardData.getData("text").trim();
        if (!/[\n\t;[]|matrix/.test(text)) return;
        event.preventDefault();
        put(text);
        show(fitsGrid(text), true);
      },
    });
  }

  function write() {
    const typed = table((i, j) => rows[i]?.[j]?.trim() ?? "");
    const text = typed.map((row) => row.map((cell) => cell || GAP).join("\t")).join("\n");
    box.toggleAttribute("data-gaps", typed.flat().includes(""));
    put(typed.flat().some(Boolean) ? text : "");
  }

  function put(text) {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  show(fitsGrid(box.value), false);
}

function fitsGrid(text) {
  if (!text.trim()) return true;
  const rows = text.trim().split(/\r?\n/).map((row) => row.split("\t"));
  const isEven = rows.every((row) => row.length === rows[0].length) && Math.max(rows.length, rows[0].length) <= LARGEST;
  return isEven && !/[[;\\]/.test(text) && (text.includes("\t") || !/[ ,]/.test(text));
}

// Plain forms such as [1 2; 3 4] and [[1, 2], [3, 4]] carry over. The box changes only when a cell is edited.
function split(text) {
  const between = text.includes("\t") ? "\t" : /[\s,]+/;
  return text
    .split(/\]\s*,?\s*\[|[;\n]/)
    .map((row) => row.replace(/[[\]]/g, "").trim())
    .filter(Boolean)
    .map((row) => row.split(between).map((cell) => (cell === GAP ? "" : cell)));
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
