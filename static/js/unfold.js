// Lets a round unfold one card at a time. This is presentation only: the server's answer is whole
// and already in the page, and `holdBack` hides the part that the player has not yet seen dealt.
//
// It tells the other scripts what happens: "table:dealt" and "table:turned" for a card,
// "table:settled" for the result, and "table:unfolded" once nothing is held back any more.

const SPEEDS = { relaxed: 1, quick: 0.45, instant: 0 };
// In milliseconds, at the relaxed pace.
const FLIGHT = 320;
const WHOLE_DEAL = 2000; // At a full table the cards fly faster.
const TURN = 360;
const DEALERS_BEAT = 450;
const COMPUTERS_BEAT = 380;
const BEFORE_RESULT = 350;
// These would give the result away, so they stay as they were until it is on show.
const CHANGED_BY_RESULT = [".balance b", "#standings", "#match-round"];

const stage = document.getElementById("stage");
const rules = document.getElementById("deal-rules");
// Always the same element, so that it goes on turning when news from a friend redraws the table.
const holeCardsBack = document.importNode(rules.content.firstElementChild, true);
const table = () => document.getElementById("table");
const all = (selector, root = table()) => [...root.querySelectorAll(selector)];
const tell = (name, detail) => stage.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function speed() {
  if (reducedMotion.matches || document.hidden) return 0;
  return SPEEDS[document.body.dataset.pace] ?? SPEEDS.relaxed;
}

/** The cards on the felt in the order of dealing, each with a key that holds while it lies there. */
function cardsOnFelt() {
  const cards = [];
  for (const seat of all("[data-seat]")) {
    const dealer = seat.dataset.seat === "dealer";
    const position = dealer ? Infinity : Number(seat.dataset.position ?? 0);
    const computer = "computer" in seat.dataset;
    // A pair that was split lies at the start of two hands.
    const starts = all(".slot:first-child", seat);
    const firstCards = starts.length > 1 ? starts.slice(0, 2) : all(".slot", seat).slice(0, rules.dataset.firstCards);
    all(".slot", seat).forEach((slot, index) => {
      const face = slot.querySelector("[data-card]")?.dataset.card;
      // A split moves a card to another hand, so a player's cards go by their faces.
      let key = `${seat.dataset.seat} ${dealer ? index : face}`;
      while (cards.some((card) => card.key === key)) key += "+";
      const hole = dealer && index === 1 && "holeCard" in rules.dataset;
      const inDeal = dealer ? index === 0 || hole : firstCards.includes(slot);
      const lap = !inDeal ? Infinity : dealer ? index : firstCards.indexOf(slot);
      cards.push({ key, slot, face, dealer, computer, position, inDeal, hole, lap });
    });
  }
  return cards.sort((a, b) => a.lap - b.lap || a.position - b.position || 0);
}

const isOver = () => all(".hand").some((hand) => hand.dataset.outcome);
const ending = () => table().classList.contains("ending"); // It is over, but not yet on show.

/** The seats of the computer players whose turn has come, in the order of play. */
function computersWhoMoved() {
  if (table().querySelector("#decline")) return []; // Insurance comes before anyone's turn.
  const toMove = table().querySelector(".to-move, .own:has(.active)");
  const before = toMove ? Number(toMove.dataset.position) : Infinity;
  return all("[data-computer]:has(.slot)").filter((seat) => Number(seat.dataset.position) < before);
}

// What the player has seen of the round on show.
let seen;
let timer;
let restorers = [];

function startRound() {
  const keys = () => new Set();
  seen = { ...seen, round: table().dataset.shown, dealt: keys(), landed: keys(), hole: false, result: false };
  seen.turns = keys(); // Of computer players.
  seen.moving = undefined;
}

/** Changes the page until `restore`. */
function override(element, property, value) {
  if (!element) return;
  const real = element[property];
  restorers.push(() => (element[property] = real));
  element[property] = value;
}

function restore() {
  while (restorers.length) restorers.pop()();
}

/** A shoe that lasts would otherwise tell how many cards are to come. */
function putBackInShoe(undealt) {
  const label = document.getElementById("cards-left");
  if (!label) return;
  const left = Number(label.dataset.left) + undealt;
  override(label, "textContent", left);
  override(document.getElementById("shoe-level").height.baseVal, "value", left);
}

function holdBack() {
  restore();
  const cards = cardsOnFelt();
  const holdResult = isOver() && !seen.result;
  const faceDown = (card) => card.hole && card.face && !seen.hole;
  const addClass = (element, name) => override(element, "className", `${element.className} ${name}`);
  addClass(table(), holdResult ? "ending" : "dealing");
  // Also during a deal: a balance that failed to drop by the bet would tell that the round is over.
  if (holdResult || cards.some(({ key }) => !seen.dealt.has(key))) {
    for (const [selector, html] of seen.beforeResult) {
      if (html) override(table().querySelector(selector), "innerHTML", html);
    }
  }

  if (seen.moving) for (const seat of all(`#${seen.moving}`)) addClass(seat, "moving");
  for (const card of cards) {
    if (!seen.dealt.has(card.key)) addClass(card.slot, "undealt");
    if (faceDown(card)) {
      addClass(card.slot, "face-down");
      card.slot.append(holeCardsBack);
      restorers.push(() => holeCardsBack.remove());
    }
  }
  putBackInShoe(cards.filter(({ key }) => !seen.dealt.has(key)).length);
  for (const hand of all(".hand:has(.slot)")) {
    const own = all(".slot", hand).map((slot) => cards.find((card) => card.slot === slot));
    const missing = own.findIndex((card) => !seen.landed.has(card.key) || faceDown(card));
    const total = hand.querySelector(".total");
    if (missing >= 0) {
      override(total, "className", missing ? "total" : "total undealt");
      override(total, "textContent", own[missing - 1]?.slot.dataset.total ?? "0");
    }
    if (holdResult && hand.dataset.outcome) override(hand.dataset, "outcome", "");
  }
}

/** Where each card lies, so that those which have to make room can slide. */
function places() {
  const dealt = cardsOnFelt().filter((card) => seen.dealt.has(card.key));
  return new Map(dealt.map((card) => [card.key, card.slot.getBoundingClientRect()]));
}

function slideFrom(before) {
  const now = places(); // All at once: measuring between animations would lay the page out each time.
  for (const { key, slot } of cardsOnFelt()) {
    const [from, to] = [before.get(key), now.get(key)];
    if (from && to) tell("moved", { slot, x: from.left - to.left, y: from.top - to.top, ms: FLIGHT * speed() });
  }
}

const after = (ms, then) => (timer = setTimeout(then, ms * speed()));

function deal(card, ms) {
  const before = places();
  seen.dealt.add(card.key);
  holdBack();
  slideFrom(before);
  tell("dealt", { slot: card.slot, ms: ms * speed(), silent: card.computer && card.inDeal });
  after(ms, () => {
    seen.landed.add(card.key);
    nextStep();
  });
}

function turnHoleCard() {
  const hole = cardsOnFelt().find((card) => card.hole);
  tell("turned", { slot: hole.slot, ms: TURN * speed() });
  after(TURN, () => {
    seen.hole = true;
    nextStep();
  });
}

/** Lights a computer player's seat up for a moment, so that standing shows as a move too. */
function startTurn(seat) {
  seen.turns.add(seat.id);
  seen.moving = seat.id;
  holdBack();
  after(COMPUTERS_BEAT, nextStep);
}

function nextStep() {
  if (!speed()) return finish();
  const cards = cardsOnFelt();
  const card = cards.find(({ key }) => !seen.landed.has(key));
  if (!card?.computer) seen.moving = undefined;
  holdBack();
  const computer = computersWhoMoved().find(({ id }) => !seen.turns.has(id));
  const holeToTurn = !seen.hole && cards.some(({ hole, face }) => hole && face);
  const dealNext = () => deal(cardsOnFelt().find(({ key }) => key === card.key), FLIGHT);
  if (card?.inDeal) deal(card, Math.min(FLIGHT, WHOLE_DEAL / cards.length));
  else if (computer && computer.dataset.position <= (card?.position ?? Infinity)) startTurn(computer);
  else if (card && !card.dealer) deal(card, FLIGHT);
  else if (holeToTurn) after(DEALERS_BEAT, turnHoleCard);
  else if (card) after(DEALERS_BEAT, dealNext);
  else if (ending()) after(BEFORE_RESULT, finish);
  else finish();
}

function seeEverything() {
  const cards = cardsOnFelt();
  seen.dealt = new Set(cards.map(({ key }) => key));
  seen.landed = new Set(seen.dealt);
  seen.hole = cards.some(({ hole, face }) => hole && face);
  seen.result = isOver();
  seen.turns = new Set(computersWhoMoved().map(({ id }) => id));
  seen.moving = undefined;
  seen.beforeResult = CHANGED_BY_RESULT.map((selector) => [selector, table().querySelector(selector)?.innerHTML]);
  // The hole card is news again once it has a face.
  seen.announced = new Set(cards.map(({ key, face }) => `${key} ${face}`));
}

function finish() {
  clearTimeout(timer);
  timer = undefined;
  restore();
  const news = cardsOnFelt().filter(({ key, face }) => !seen.announced.has(`${key} ${face}`));
  const settled = isOver() && !seen.result;
  const unheard = seen.dealt.size < cardsOnFelt().length;
  seeEverything();
  if (settled) tell("settled", { speed: speed() });
  else if (unheard) document.dispatchEvent(new CustomEvent("sound", { detail: "card" }));
  tell("unfolded", { slots: news.map(({ slot }) => slot), settled });
}

function skip() {
  if (timer === undefined) return;
  for (const animation of table().getAnimations({ subtree: true })) {
    if (animation.constructor === Animation) animation.cancel(); // Not those of a style sheet.
  }
  finish();
}

let placesBeforeSwap;
stage.addEventListener("htmx:beforeSwap", () => (placesBeforeSwap = places()));
stage.addEventListener("table:changed", () => {
  restorers = []; // The swap has put the server's values back.
  if (seen.round !== table().dataset.shown) {
    clearTimeout(timer);
    timer = undefined;
    startRound();
    seen.announced.clear();
    placesBeforeSwap.clear();
  }
  if (timer !== undefined) return holdBack(); // News from a friend does not hurry the dealer.
  if (speed()) {
    holdBack();
    slideFrom(placesBeforeSwap);
  }
  nextStep();
});

// In mid-round, a move skips the animation and acts. Once the round is decided, it only skips,
// and so it does while the computer players before the player are still to be seen moving.
const tooEarly = () => table().matches("[data-state=playing]:has(.moving, [data-computer] .undealt)");
function skipAndSwallow(event) {
  event.preventDefault();
  event.stopPropagation();
  skip();
}
stage.addEventListener(
  "click",
  (event) => {
    if (ending() || (tooEarly() && event.target.closest("#dock"))) skipAndSwallow(event);
    else if (event.target.closest("button, #dock")) skip();
  },
  { capture: true },
);
window.addEventListener(
  "keydown",
  (event) => {
    if (!ending() || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    // Tab, and the digits of the next bet, do their work as well: a lost digit would change the bet.
    if (/^(Enter| |\p{Letter})$/u.test(event.key)) skipAndSwallow(event);
    else skip();
  },
  { capture: true },
);

startRound();
seeEverything();
