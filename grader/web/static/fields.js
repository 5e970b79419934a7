// Reading and writing one part's inputs, and showing what the server said of them.
import { element, say } from "./dom.js";

function inputsOf(field) {
  return [...field.querySelectorAll("input[name]:not([type=file]), textarea[name]")];
}

function isTickable(input) {
  return input.type === "checkbox" || input.type === "radio";
}

export function uploadOf(field) {
  const input = field.querySelector("[type=file]");
  return input?.files.length ? input : null;
}

export function valuesOf(field) {
  return inputsOf(field)
    .filter((input) => input.checked || !isTickable(input))
    .map((input) => [input.name, input.value]);
}

export function sameValues(some, others) {
  return JSON.stringify(some) === JSON.stringify(others);
}

export function setValues(field, values) {
  for (const input of inputsOf(field)) {
    const own = values.filter(([name]) => name === input.name).map(([, value]) => value);
    if (isTickable(input)) input.checked = own.includes(input.value);
    else if (input.type !== "hidden") input.value = own[0] ?? "";
    input.dispatchEvent(new Event("replaced"));
  }
  field.classList.add("edited");
}

export function showReading(field, { echo, notes, notebook }) {
  const line = field.querySelector(".echo");
  if (line) {
    const unreadable = Boolean(echo && !echo.readable);
    say(line, echo?.text ? `${unreadable ? "" : "Read as "}${echo.text}` : "");
    line.classList.toggle("unreadable", unreadable);
    inputsOf(field)[0].ariaInvalid = unreadable;
  }
  showHtml(field.querySelector(".notes"), notes);
  const row = field.querySelector(".notebook");
  if (row) {
    row.hidden = !notebook;
    say(row.querySelector("code"), notebook);
    row.querySelector("a").download = notebook;
  }
}

// The server's templates wrote the HTML, and escaped what is in it.
export function showHtml(place, html) {
  const fresh = element("div", { innerHTML: html });
  if (place && place.innerHTML !== fresh.innerHTML) place.replaceChildren(...fresh.childNodes);
}
