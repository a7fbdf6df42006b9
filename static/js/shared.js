// A shared table: the countdown, and "Your turn" in the title.

const stage = document.getElementById("stage");
const table = () => document.getElementById("table");
const title = document.title;

// The server says how long is left, so this device's clock may be set wrong. Unlike
// performance.now(), it goes on while the device sleeps.
let deadline;
function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const text = `${left} s`;
  if (clock.textContent !== text) clock.textContent = text; // Even the same text costs a layout.
  clock.classList.toggle("urgent", left <= 5);
}
function changed() {
  deadline = Date.now() + 1000 * document.getElementById("clock")?.dataset.seconds;
  tick();
  showTurnInTitle();
}
function showTurnInTitle() {
  const yourTurn = !table().matches(".ending, :has(.undealt)") && table().querySelector(".turn.yours > span");
  document.title = yourTurn ? `● ${yourTurn.textContent} · ${title}` : title;
}
changed();
setInterval(tick, 250);
document.addEventListener("visibilitychange", tick);
stage.addEventListener("table:changed", changed);
stage.addEventListener("table:unfolded", showTurnInTitle);
