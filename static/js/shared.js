// A shared table: polling for the others' moves, the countdown, and "Your turn" in the title.
import { morph } from "./morph.js";

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const stage = document.getElementById("stage");
const table = () => document.getElementById("table");
const title = document.title;

function update(html, asked) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = page.getElementById("table");
  // The answer to the player's own click is on its way, or has come meanwhile.
  if (!fresh || document.querySelector(".htmx-request") || asked !== table()) return;
  const error = document.getElementById("bet-error");
  if (error && fresh.dataset.state === "betting") fresh.querySelector("#deal")?.after(error.cloneNode(true));
  const focused = stage.contains(document.activeElement);
  for (const { id } of [fresh, ...page.querySelectorAll("[hx-swap-oob]")]) {
    if (!document.getElementById(id)) continue;
    morph(document.getElementById(id), page.getElementById(id));
    htmx.process(document.getElementById(id));
  }
  stage.dispatchEvent(new CustomEvent("table:polled", { detail: { focused } }));
}

let timer;
let polling = false;
let failures = 0;
async function poll() {
  clearTimeout(timer);
  if (polling) return;
  polling = true;
  try {
    const asked = table();
    const response = await fetch(asked.dataset.poll, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10000) });
    if (response.status === 404 || response.headers.has("HX-Refresh")) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    if (response.status === 200) update(await response.text(), asked);
    if (failures) document.dispatchEvent(new Event("connection:back"));
    failures = 0;
  } catch {
    if (++failures === 3) document.dispatchEvent(new Event("connection:lost"));
  }
  polling = false;
  timer = setTimeout(poll, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}
timer = setTimeout(poll, POLL_MS);
document.addEventListener("visibilitychange", () => document.hidden || poll());

// The server says how long is left, so the clock of this device does not matter.
let deadline;
function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  clock.textContent = `${left} s`;
  clock.classList.toggle("urgent", left <= 5);
}
function changed() {
  deadline = performance.now() + 1000 * document.getElementById("clock")?.dataset.seconds;
  tick();
  const moving = table().querySelector(".to-move");
  moving?.parentElement.scrollTo(0, moving.offsetTop + moving.offsetHeight - moving.parentElement.clientHeight);
  const yourTurn = table().querySelector(".turn.yours > span");
  document.title = yourTurn ? `● ${yourTurn.textContent} · ${title}` : title;
}
changed();
setInterval(tick, 250);
for (const name of ["htmx:afterSettle", "table:polled"]) stage.addEventListener(name, changed);
