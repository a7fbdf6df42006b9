// Two quick taps on one spot, or two quick presses of one key, count as one.
//
// The server can answer between the two, so the second would press whatever has taken the button's
// place. An invisible cover over the spot takes it instead. This needs no count of clicks, which
// iOS does not keep, and it leaves taps elsewhere alone.

const COVER_MS = 600; // A slow double tap takes 500. dock.css waits as long without JavaScript.

function coverSpot(x, y) {
  const cover = document.createElement("div");
  cover.className = "tap-cover";
  cover.style.left = `${x}px`;
  cover.style.top = `${y}px`;
  // Keeps the focus where it is. A phone would also pass the tap on to a button nearby if the
  // cover did not listen.
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), COVER_MS);
}

let press = null; // The latest key. Once it has sent a form: when, and in which round.

/** The round in which the player has a move at a table. A drill has none. */
const roundInPlay = () => document.querySelector("#table[data-state=playing] #dock [name=round]")?.value;

/** Ignores a key's second press, except within one round at a table, where H H draws two cards. */
function countKeyOnce(click) {
  const sameRound = press.round && press.round === roundInPlay();
  if (click.timeStamp - press.sentAt < COVER_MS && !sameRound) {
    click.preventDefault();
    click.stopPropagation();
  } else {
    Object.assign(press, { sentAt: click.timeStamp, round: roundInPlay() });
  }
}

document.addEventListener(
  "keydown",
  ({ key }) => {
    if (key !== press?.key) press = { key, sentAt: -Infinity };
    press.awaitsClick = true;
  },
  { capture: true },
);

// A shortcut, Enter in a field and Enter or Space on a button all arrive as a click with no position.
document.querySelector("main").addEventListener(
  "click",
  (click) => {
    if (click.target.closest("button")?.type !== "submit") return; // Chips send no form.
    if (click.clientX || click.clientY) {
      press = null;
      coverSpot(click.clientX, click.clientY);
    } else if (press?.awaitsClick) {
      press.awaitsClick = false; // A screen reader's click has no position either.
      countKeyOnce(click);
    }
  },
  { capture: true },
);
