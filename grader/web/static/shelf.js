// Keeps in the browser what the server does not have, in case of a reload, a sign-out or a lost connection.
// Homework's shelf outlives its tab. Practice, which the server forgets when it stops, has all of its work on the tab's.
import { element } from "./dom.js";

const PREFIX = "betahat shelf ";
const SENT = "betahat sent";

// Storage may be full, or turned off. The page then works without it.
function ifStored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export class Shelf {
  constructor(name, isLasting) {
    this.key = PREFIX + name;
    this.storage = ifStored(() => (isLasting ? localStorage : sessionStorage));
  }

  // `parts` has, by label, the values of its inputs and the version that they were typed over.
  read() {
    return ifStored(() => JSON.parse(this.storage.getItem(this.key))) ?? { parts: {} };
  }

  // Other tabs share the shelf, so each change is made to what it holds now.
  change(edit) {
    const held = this.read();
    edit(held);
    const isEmpty = !Object.keys(held.parts).length;
    ifStored(() => (isEmpty ? this.storage.removeItem(this.key) : this.storage.setItem(this.key, JSON.stringify(held))));
  }

  noteSent() {
    ifStored(() => sessionStorage.setItem(SENT, this.key));
  }
}

// The server redirects a form only once it has saved it.
export function forgetArrived() {
  ifStored(() => {
    const key = sessionStorage.getItem(SENT);
    sessionStorage.removeItem(SENT);
    if (key && performance.getEntriesByType("navigation")[0].redirectCount) localStorage.removeItem(key);
  });
}

// Lists what was typed for a sheet that no longer takes answers.
export function showStranded(place) {
  const own = `${PREFIX}${place.dataset.owner} `;
  const keys = ifStored(() => Object.keys(localStorage)) ?? [];
  for (const key of keys.filter((key) => key.startsWith(own) && key !== own + place.dataset.open)) {
    const shelf = new Shelf(key.slice(PREFIX.length), true);
    const typed = Object.entries(shelf.read().parts)
      .map(([label, part]) => [label, part.values.filter(([name, text]) => name === label && text.trim())])
      .filter(([, values]) => values.length)
      .map(([label, values]) => `${label}: ${values.map(([, text]) => text).join(", ")}`);
    if (!typed.length) continue;
    const forget = () => {
      shelf.change((held) => (held.parts = {}));
      box.remove();
    };
    const box = element(
      "div",
      { className: "box warning" },
      element("p", {}, "You typed this in this browser, but it was not confirmed as saved. Keep a copy if you may need it."),
      element("pre", {}, typed.join("\n")),
      element("p", {}, element("button", { type: "button", onclick: forget }, "Forget it")),
    );
    place.append(box);
  }
}
