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
if (!form) clearShelf();
