// A grid of cells over a matrix's text box. The box stays the answer: rows on lines and tabs between cells,
// as a spreadsheet copies them. Text in any other form is put into cells by the server, which alone reads answers.
// The grid always starts at 2 × 2, since the key's size is part of the answer.
import { element, say } from "./dom.js";
import { hiddenFields, post } from "./server.js";

const EMPTY_CELL = "□";
const LARGEST = 12;
const NARROWEST = 5;

export function offerGrid(box) {
  const label = box.name;
  const cells = element("div", { className: "cells", role: "group", ariaLabel: `Answer to ${label}` });
  const grid = element("div", { className: "grid scroll" }, cells);
  const toggle = element("button", { type: "button", className: "link", onclick: change });
  const steppers = [stepper("row", 0), stepper("column", 1)];
  const how = document.getElementById(`how-${label}`);
  const refusal = box.closest("[data-part]").querySelector(".refusal");
  const instruction = how.textContent;
  let rows, size;
  cells.setAttribute("aria-describedby", box.getAttribute("aria-describedby"));
  box.after(grid, element("div", { className: "sizes" }, ...steppers, toggle));

  function stepper(noun, axis) {
    const button = (sign, verb, step) =>
      element("button", { type: "button", ariaLabel: `${verb} a ${noun} in ${label}`, onclick: () => resize(axis, step) }, sign);
    return element("span", {}, noun === "row" ? "Rows" : "Columns", button("−", "Remove", -1), button("+", "Add", 1));
  }

  // Shows these rows in the grid, or with none the text box.
  function show(given) {
    box.hidden = Boolean(given);
    for (const part of [grid, ...steppers]) part.hidden = !given;
    toggle.textContent = given ? "Type it as text" : "Use a grid";
    how.textContent = given ? instruction.replace(/Type it row by row.*?\]\./, "Give the grid the right size.") : instruction;
    if (!given) return;
    rows = given;
    size = rows.length ? [rows.length, rows[0].length] : [2, 2];
    draw();
  }

  async function change() {
    say(refusal, "");
    if (!grid.hidden) {
      show(null);
      return box.focus();
    }
    const text = box.value;
    const given = asWritten(text) ?? (await read(text));
    if (box.value !== text) return;
    if (!given || !fits(given)) return say(refusal, "This cannot be put into a grid just now, so it stays as you typed it.");
    show(given);
    cells.firstChild.focus();
  }

  async function read(text, more = {}) {
    const body = hiddenFields(box.form);
    for (const field of Object.entries({ action: "cells", part: label, text, ...more })) body.append(...field);
    return (await post(body)).reply.cells;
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
    for (const cell of cells.children) widen(cell);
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
        widen(event.target);
        write();
      },
      onkeydown(event) {
        const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
        if (step) cells.children[(i + step) * size[1] + j]?.focus();
      },
      onpaste: (event) => paste(event, i, j),
    });
  }

  // Several cells go in from this one on, and the grid grows to hold them. What is not several cells is plain text.
  async function paste(event, i, j) {
    const text = event.clipboardData.getData("text").replace(/\r/g, "").replace(/^\n+|\n+$/g, "");
    if (!/[\s,;[&]/.test(text.trim())) return;
    event.preventDefault();
    const block = (text.includes("\t") && asWritten(text)) || (await read(text, { pasted: "" })) || [[text.replace(/\s+/g, " ")]];
    const reach = [i + block.length, j + block[0].length];
    if (Math.max(...reach) > LARGEST) return say(refusal, `A grid has at most ${LARGEST} rows and columns. Type it as text.`);
    block.forEach((row, down) => row.forEach((cell, across) => ((rows[i + down] ??= [])[j + across] = cell)));
    size = size.map((count, axis) => Math.max(count, reach[axis]));
    draw();
    write();
    cells.children[i * size[1] + j].focus();
  }

  function write() {
    const typed = table((i, j) => rows[i]?.[j]?.trim() ?? "");
    box.value = typed.flat().some(Boolean) ? typed.map((row) => row.map((cell) => cell || EMPTY_CELL).join("\t")).join("\n") : "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function follow() {
    const given = asWritten(box.value);
    show(given && fits(given) ? given : null);
  }

  box.addEventListener("replaced", follow);
  follow();
}

function widen(cell) {
  cell.style.setProperty("--characters", Math.max(NARROWEST, cell.value.length));
}

function fits(rows) {
  return Math.max(rows.length, rows[0]?.length ?? 0) <= LARGEST;
}

// The rows of text in the grid's own form, which is split and not read; otherwise null.
function asWritten(text) {
  if (!text.trim()) return [];
  const rows = text.split("\n").map((row) => row.split("\t").map((cell) => (cell === EMPTY_CELL ? "" : cell)));
  const isEven = rows.every((row) => row.length === rows[0].length);
  return isEven && !/[[\];\\&]/.test(text) && (text.includes("\t") || !/[ ,]/.test(text)) ? rows : null;
}
