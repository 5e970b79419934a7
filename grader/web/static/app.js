// Every page works without scripts. These add saving as you type, grids, the clock and live results.
import { countDown } from "./clock.js";
import { keepWideReachable } from "./dom.js";
import { keepDraft } from "./draft.js";
import { keepIndentation } from "./editor.js";
import { offerGrid } from "./grid.js";
import { keepFresh } from "./live.js";
import { forgetArrived, showStranded } from "./shelf.js";

document.documentElement.classList.add("has-script");
forgetArrived();
document.querySelectorAll("#stranded").forEach(showStranded);
document.querySelectorAll("[data-seconds]").forEach(countDown);
document.querySelectorAll("textarea.matrix").forEach(offerGrid);
document.querySelectorAll("textarea.code").forEach(keepIndentation);
document.querySelectorAll("form.answers").forEach(keepDraft);
// Why a post was held is news only once.
if (document.querySelector(".held")) history.replaceState(null, "", location.pathname);
keepFresh();
keepWideReachable();
