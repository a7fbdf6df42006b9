// Reactions: closing the choice once one is sent, and the sound and the words of each new bubble.

const form = document.getElementById("reactions");
const problem = document.getElementById("reaction-problem");
const announcer = document.getElementById("reaction-announcer");
const bubbles = () => [...document.querySelectorAll(".reaction[id]")]; // A computer player's is silent.

// live.js would throw away the update that is on its way, expecting a newer table in the answer.
form.addEventListener("htmx:beforeRequest", (event) => event.stopPropagation());
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 204) form.hidePopover();
});
form.addEventListener("toggle", () => problem.replaceChildren());

function spoken(bubble) {
  const line = document.createElement("span");
  line.textContent = `${bubble.querySelector(".sr").textContent} ${bubble.querySelector(".words").textContent} `;
  return line;
}

let known = bubbles().map((bubble) => bubble.id);
document.getElementById("stage").addEventListener("table:changed", () => {
  const fresh = bubbles().filter((bubble) => !known.includes(bubble.id));
  known = bubbles().map((bubble) => bubble.id);
  if (!fresh.length) return;
  announcer.replaceChildren(...fresh.map(spoken));
  document.dispatchEvent(new CustomEvent("sound", { detail: "reaction" }));
});
