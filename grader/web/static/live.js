// Fetches the page again while a region of it has data-refresh (seconds), and puts the fresh region in its place.
const SLOWEST_SECONDS = 8;

export async function keepFresh() {
  for (let round = 0; ; round++) {
    const regions = [...document.querySelectorAll("[data-refresh]")];
    if (!regions.length) return;
    // Less and less often, so that a class that waits for its code does not slow the marking down.
    const seconds = Math.max(regions[0].dataset.refresh, Math.min(round / 4, SLOWEST_SECONDS));
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
    if (document.hidden || document.querySelector("#keep-live")?.checked === false) continue;
    const page = await fetched();
    for (const region of regions) renew(region, page?.getElementById(region.id));
  }
}

async function fetched() {
  try {
    const response = await fetch(location.pathname + location.search);
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

function renew(region, fresh) {
  if (!fresh) return;
  if (!fresh.dataset.refresh) delete region.dataset.refresh;
  if (fresh.innerHTML === region.innerHTML) return;
  const focusable = () => [...region.querySelectorAll("a, summary, [tabindex]")];
  const focused = focusable().indexOf(document.activeElement);
  region.replaceChildren(...fresh.childNodes);
  focusable()[focused]?.focus({ preventScroll: true });
}
