// Shows the time left in a quiz. The server's clock decides; this one only counts from what the server last said.
import { element, say } from "./dom.js";

const WARNING_SECONDS = 60;
const LAST_SECONDS = 4;

export function countDown(clock) {
  let ends = Date.now() + 1000 * clock.dataset.seconds;
  const time = element("span", {});
  const warning = element("p", { className: "unseen", role: "alert" });
  const pending = element("span", {});
  clock.replaceChildren(time, pending);
  clock.after(warning);
  document.addEventListener("time-left", (event) => (ends = Date.now() + 1000 * event.detail));

  function tick() {
    const left = Math.ceil((ends - Date.now()) / 1000);
    if (left < 0) return location.replace(location.pathname);
    const isShort = left <= WARNING_SECONDS;
    const hasChanges = document.querySelector(".unsubmitted");
    say(time, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`);
    say(pending, hasChanges ? " · changes not submitted" : "");
    say(warning, isShort ? `Less than a minute is left.${hasChanges ? " Submit again, or your changes will not count." : ""}` : "");
    clock.classList.toggle("short", isShort);
    if (left <= LAST_SECONDS) document.dispatchEvent(new Event("last-seconds"));
    setTimeout(tick, 250);
  }
  tick();
}
