// Two quick taps on one spot count as one.
//
// The server can answer between the two, so the second would press whatever has taken the button's
// place. An invisible cover over the spot takes it instead. This needs no count of clicks, which
// iOS does not keep, and it leaves keys and taps elsewhere alone.

const COVER_MS = 600; // A slow double tap takes 500. table.css waits as long without JavaScript.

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

document.querySelector("main").addEventListener(
  "click",
  ({ target, clientX, clientY }) => {
    const sendsForm = target.closest("button")?.type === "submit"; // Chips don't.
    const byKey = !clientX && !clientY;
    if (sendsForm && !byKey) coverSpot(clientX, clientY);
  },
  { capture: true },
);
