// Tells a screen reader what has happened at the table, once the cards have shown it.

const stage = document.getElementById("stage");
const announcer = document.getElementById("announcer");
const all = (selector) => [...document.querySelectorAll(`#table ${selector}`)];
const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
const remarks = () => all("[data-say=always]").map(words);

function describe(hand, newSlots) {
  const cards = newSlots.filter((slot) => hand.contains(slot)).map((slot) => slot.querySelector(".card"));
  const names = cards.map((card) => card.getAttribute("aria-label")).join(", ");
  return `${hand.getAttribute("aria-label")}: ${names}. ${words(hand.querySelector(".total"))}.`;
}

// A friend's move does not repeat a remark. The player's own click does: it may be refused again.
let alreadySaid = remarks();
stage.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.id !== "refresh") alreadySaid = [];
});

stage.addEventListener("table:unfolded", ({ detail: { slots, settled } }) => {
  const hands = new Set(slots.map((slot) => slot.closest(".hand")));
  const result = all(".result[data-say=result]");
  const lines = [
    ...[...hands].map((hand) => describe(hand, slots)),
    ...(settled && result.length ? [...result, ...all(".balance")].map(words) : []),
    ...remarks().filter((remark) => !alreadySaid.includes(remark)),
  ];
  alreadySaid = remarks();
  // A new node each time, or the same words twice in a row would be read only once.
  if (lines.length) announcer.replaceChildren(document.createTextNode(lines.join(" ")));
});
