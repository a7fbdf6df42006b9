// Keeps the screen on at a match's board and at a table in play. Browsers allow that only over
// https or on localhost, and end it whenever the tab is hidden.

const IN_PLAY = "#board, #clock, #table[data-state=playing], #table[data-seated]:not([data-state=game-over])";

let lock;
let updates = Promise.resolve(); // One after another, so that no two locks are taken.

async function update() {
  const wanted = !document.hidden && document.querySelector(IN_PLAY);
  const held = lock && !lock.released;
  if (wanted && !held) lock = await navigator.wakeLock.request("screen");
  if (held && !wanted) await lock.release();
}

function updateSoon() {
  updates = updates.then(update).catch(() => {}); // A low battery is a reason to refuse.
}

if ("wakeLock" in navigator) {
  // Safari grants the first lock only after a tap.
  for (const name of ["htmx:afterSettle", "visibilitychange", "click"]) document.addEventListener(name, updateSoon);
  updateSoon();
}
