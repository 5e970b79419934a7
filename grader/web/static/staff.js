// The staff pages work without scripts. These add keys, the running score of a rubric, and live figures.
import { keepWideReachable } from "./dom.js";
import { keepFresh } from "./live.js";

document.documentElement.classList.add("has-script");
document.addEventListener("keydown", obey);
document.querySelectorAll("output[data-most]").forEach(keepScore);
document.querySelectorAll("[data-megabytes]").forEach(limitSize);
document.querySelectorAll(".actions").forEach(openOneAtATime);
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  event.preventDefault(); // the browser's own way back returns to the same answer, and the same place on the page
  history.back();
});
// A queue's address means "the next answer". Naming this one lets the browser's Back return to it.
document.querySelectorAll("[data-address]").forEach((form) => history.replaceState(null, "", form.dataset.address));
keepWideReachable();
keepFresh();

// A key clicks the control that has it as data-key, or goes to it if it takes text.
function obey(event) {
  const focused = event.target;
  if (event.isComposing || event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    if (event.key === "Enter" && !event.repeat) focused.form?.requestSubmit(focused.form.querySelector(".primary"));
    return;
  }
  if (event.key === "Enter" && event.repeat && !focused.matches("textarea")) return event.preventDefault();
  if (takesText(focused)) return event.key === "Escape" && focused.blur();
  if (event.key === "Enter" && focused.matches("a, button, summary")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control || event.repeat) return;
  event.preventDefault();
  if (takesText(control)) control.focus();
  else control.click();
}

function takesText(control) {
  return control.matches("textarea, select, input:not([type=checkbox], [type=radio])");
}

function keepScore(output) {
  const show = () => {
    const ticked = [...output.form.querySelectorAll("[data-points]:checked")];
    const earned = Math.min(output.dataset.most, ticked.reduce((sum, box) => sum + Number(box.dataset.points), 0));
    output.value = output.form.elements.score.value.trim() || Number(earned.toFixed(2));
  };
  output.form.addEventListener("input", show);
  show();
}

function limitSize(input) {
  input.addEventListener("change", () => {
    const megabytes = [...input.files].reduce((sum, file) => sum + file.size / 1e6, 0);
    const isOver = megabytes > input.dataset.megabytes;
    input.setCustomValidity(isOver ? `That is over the limit of ${input.dataset.megabytes} MB at a time.` : "");
  });
}

function openOneAtATime(actions, number) {
  for (const details of actions.querySelectorAll(":scope > details")) details.name = `actions-${number}`;
}
