// Shows the time left in a quiz. The server's clock decides; this one only counts from what the server said.
const WARNING_SECONDS = 60;

export function countDown(clock) {
  const ends = Date.now() + 1000 * clock.dataset.seconds;
  const warning = Object.assign(document.createElement("p"), { className: "unseen", role: "alert" });
  clock.after(warning);

  function tick() {
    const left = Math.ceil((ends - Date.now()) / 1000);
    if (left < 0) return location.replace(location.pathname);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    if (left <= WARNING_SECONDS && !warning.textContent) {
      clock.classList.add("short");
      warning.textContent = "Less than a minute is left.";
    }
    setTimeout(tick, 500);
  }
  tick();
}
