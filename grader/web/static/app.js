// Every page works without scripts. These add saving as you type, grids, the clock and live results.
import { countDown } from "./clock.js";
import { clearShelf, keepDraft } from "./draft.js";
import { offerGrid } from "./grid.js";
import { keepFresh } from "./live.js";

document.documentElement.classList.add("has-script");
const form = document.querySelector("form.answers");
if (form) keepDraft(form);
document.querySelectorAll("textarea.matrix").forEach(offerGrid);
document.querySelectorAll("[data-seconds]").forEach(countDown);
keepFresh();
new ResizeObserver(reachWideMaths).observe(document.body);
document.fonts.ready.then(reachWideMaths);
if (!form) clearShelf();

// A formula that is wider than the screen scrolls, which needs the keyboard to be able to reach it.
function reachWideMaths() {
  for (const maths of document.querySelectorAll('math[display="block"]')) {
    if (maths.scrollWidth > maths.clientWidth) maths.setAttribute("tabindex", 0);
  }
}
