// How cards and chips move, and what they sound like. unfold.js says when.

const stage = document.getElementById("stage");
const table = () => document.getElementById("table");
const all = (selector, root = table()) => [...root.querySelectorAll(selector)];
const sound = (name) => document.dispatchEvent(new CustomEvent("sound", { detail: name }));
const on = (name, listener) => stage.addEventListener(`table:${name}`, ({ detail }) => listener(detail));

const SLOWING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const BOUNCING = "cubic-bezier(0.3, 1.6, 0.5, 1)";
const SPARKS = 28;

/** The translation that would put the middle of an element on the middle of a box. */
function offset(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.left + box.width / 2 - (own.left + own.width / 2);
  const y = box.top + box.height / 2 - (own.top + own.height / 2);
  return `${x}px ${y}px`;
}

const dealersBox = () => table().querySelector("[data-seat=dealer]").getBoundingClientRect();

function shoeBox() {
  const box = document.getElementById("shoe")?.getBoundingClientRect();
  return box?.width ? box : dealersBox();
}

on("dealt", ({ slot, ms, silent }) => {
  const card = slot.lastElementChild;
  const keyframes = [
    { translate: offset(card, shoeBox()), rotate: "-35deg", scale: 0.6, opacity: 0 },
    { opacity: 1, offset: 0.15 },
  ];
  card.animate([...keyframes, { translate: "0 0", rotate: "0deg", scale: 1, opacity: 1 }], {
    duration: ms,
    easing: SLOWING,
  });
  if (!silent) sound("card");
});

on("moved", ({ slot, x, y, ms }) => {
  if (Math.abs(x) + Math.abs(y) < 1) return;
  for (const card of slot.children) {
    card.animate({ translate: [`${x}px ${y}px`, "0 0"] }, { duration: ms, easing: SLOWING });
  }
});

on("turned", ({ slot, ms }) => {
  const [face, back] = slot.children;
  const timing = { duration: ms + 50, easing: "ease-in-out" }; // Until unfold.js takes the back away.
  back.animate({ scale: ["1 1", "0 1.12", "0 1"] }, timing);
  face.animate({ scale: ["0 1", "0 1.12", "1 1"], opacity: [0, 1, 1] }, timing);
  sound("flip");
});

on("settled", ({ speed }) => {
  const result = table().querySelector(".result[data-say=result]");
  const blackjack = table().querySelector("[data-seat=own] [data-outcome=blackjack]");
  if (result) {
    const kind = result.matches(".gain") ? "win" : result.matches(".loss") ? "lose" : "push";
    sound(blackjack ? "blackjack" : kind);
  }
  if (!speed) return;
  const pop = { duration: 380 * speed, easing: BOUNCING };
  result?.animate({ scale: [0.7, 1], opacity: [0, 1] }, pop);
  if (result?.matches(".gain")) table().querySelector(".balance b")?.animate({ scale: [1.3, 1] }, pop);
  payAndSweep(speed);
  if (blackjack) celebrate(blackjack, speed);
});

function payAndSweep(speed) {
  const timing = { duration: 650 * speed, easing: "ease-in-out" };
  const paid = all(".chip-stack.winnings");
  const swept = all("[data-outcome=lost] .chip-stack");
  for (const stack of paid) {
    stack.animate({ translate: [offset(stack, dealersBox()), "0 0"], opacity: [0, 1, 1, 1] }, timing);
  }
  for (const stack of swept) {
    stack.animate({ translate: ["0 0", offset(stack, dealersBox())], opacity: [1, 1, 1, 0] }, timing);
  }
  if (paid.length || swept.length) setTimeout(() => sound("chips"), timing.duration / 2);
}

/** The two cards jump, and gold flies out from between them. */
function celebrate(hand, speed) {
  all(".card", hand).forEach((card, index) => {
    const keyframes = { translate: ["0 0", "0 -18%", "0 0"], rotate: ["0deg", index ? "9deg" : "-9deg", "0deg"] };
    card.animate(keyframes, { duration: 700 * speed, easing: "ease-out" });
  });
  const box = hand.querySelector(".cards").getBoundingClientRect();
  const burst = document.body.appendChild(document.createElement("div"));
  burst.className = "sparks";
  const flights = Array.from({ length: SPARKS }, (_, index) => {
    const spark = burst.appendChild(document.createElement("i"));
    spark.style.left = `${box.left + box.width / 2}px`;
    spark.style.top = `${box.top + box.height / 2}px`;
    const angle = (2 * Math.PI * index) / SPARKS;
    const reach = 90 + 130 * Math.random();
    const keyframes = {
      translate: ["0 0", `${reach * Math.cos(angle)}px ${reach * Math.sin(angle) - 40}px`],
      rotate: ["0deg", `${200 + 300 * Math.random()}deg`],
      opacity: [1, 1, 1, 0],
    };
    return spark.animate(keyframes, { duration: 1400 * Math.max(speed, 0.7), easing: "ease-out" }).finished;
  });
  Promise.allSettled(flights).then(() => burst.remove());
}

// The chime comes once the cards before it have landed.
const yourTurn = () => table().matches("[data-events][data-state=playing]");
let hadTurn = yourTurn();
on("unfolded", () => {
  if (yourTurn() && !hadTurn) sound("turn");
  hadTurn = yourTurn();
});
