// Fetches the page again while a region of it has data-refresh (seconds), and makes the region like the fresh one.
import { element } from "./dom.js";

const SLOWEST_SECONDS = 8;
const PATIENCE_SECONDS = 20;
const OURS = ["open", "tabindex"]; // attributes that the reader, or another script, has set

export async function keepFresh() {
  let updated = new Date();
  for (let round = 0; ; round++) {
    const regions = [...document.querySelectorAll("[data-refresh]")];
    if (!regions.length) return;
    // Less and less often, so that a class that waits for its code does not slow the marking down.
    const seconds = Math.max(regions[0].dataset.refresh, Math.min(round / 4, SLOWEST_SECONDS));
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
    if (document.hidden || document.querySelector("#keep-live")?.checked === false) continue;
    const { page, trouble } = await fetched();
    if (page) updated = new Date();
    tell(regions[0], trouble && `Not updated since ${updated.toLocaleTimeString()}. ${trouble}`);
    for (const region of regions) {
      const fresh = page?.getElementById(region.id);
      if (fresh) patch(region, fresh);
    }
  }
}

async function fetched() {
  try {
    const signal = AbortSignal.timeout(1000 * PATIENCE_SECONDS);
    const response = await fetch(location.pathname + location.search, { signal });
    if (response.ok) return { page: new DOMParser().parseFromString(await response.text(), "text/html") };
    if (response.status === 403) return { trouble: "You have been signed out. Open your link again." };
    return { trouble: `The server answers with error ${response.status}. Trying again.` };
  } catch {
    return { trouble: "The server cannot be reached. Trying again." };
  }
}

function tell(region, trouble) {
  const shown = document.getElementById("not-live");
  if ((shown?.textContent ?? "") === (trouble ?? "")) return;
  shown?.remove();
  if (trouble) region.before(element("p", { id: "not-live", className: "box warning", role: "alert" }, trouble));
}

// Only what differs is changed, so that scrolling, focus and selected text stay as they are.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OURS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  // Children are paired from the end, where a table stands below whatever notices come and go.
  while (olds.length && freshes.length) patch(olds.pop(), freshes.pop());
  for (const gone of olds) gone.remove();
  old.prepend(...freshes);
}
