// What a swap of the table needs beyond HTMX: new cards, the announcement, focus, the typed bet.

const stage = document.getElementById("stage");
const announcer = document.getElementById("announcer");
const table = () => document.getElementById("table");
const words = (element) => element.textContent.replace(/\s+/g, " ").trim();

/** Every card on the felt, by a key that holds for as long as it lies there. */
function cardsOnFelt() {
  const cards = new Map();
  for (const card of table().querySelectorAll(".card")) {
    let key = [table().dataset.shown, card.closest("[data-seat]").dataset.seat, card.dataset.card].join();
    while (cards.has(key)) key += "+";
    cards.set(key, card);
  }
  return cards;
}

function snapshot() {
  const hole = table().querySelector(".card.back");
  const result = table().querySelector(".result[data-say=result]");
  const said = [...table().querySelectorAll("[data-say=always]")].map(words);
  return { cards: cardsOnFelt(), hole, shown: table().dataset.shown, result, said, state: table().dataset.state };
}

function animate(cards, before, newResult) {
  const hole = before.hole && before.shown === table().dataset.shown;
  const turned = hole && table().querySelectorAll(".dealer .card")[1];
  [...cards, ...(newResult ? [newResult] : [])].forEach((element, nth) => {
    element.style.setProperty("--nth", Math.min(nth, 8));
    element.classList.remove("new");
    element.getAnimations(); // Flushes the styles, so that a card which lay here before flies again.
    element.classList.add("new");
    element.classList.toggle("turned", element === turned);
  });
}

function announce(cards, newResult, alreadySaid) {
  const lines = [...new Set(cards.map((card) => card.closest(".hand")))].map((hand) => {
    const names = cards.filter((card) => hand.contains(card)).map((card) => card.getAttribute("aria-label"));
    return `${hand.getAttribute("aria-label")}: ${names.join(", ")}. ${words(hand.querySelector(".total"))}.`;
  });
  const said = newResult ? "[data-say]" : "[data-say=always]";
  for (const part of [".middle", ".bar", ".turn", ".dock"]) {
    lines.push(...[...table().querySelectorAll(`${part} ${said}`)].map(words).filter((line) => !alreadySaid.includes(line)));
  }
  // A new node each time, or the same words twice in a row would be read only once.
  if (lines.length) announcer.replaceChildren(document.createTextNode(lines.join(" ")));
}

/** A control that is still there keeps the focus. Otherwise find the one that matters now. */
function keepFocus(newResult, polled) {
  const wrong = !polled && table().querySelector("[aria-invalid]");
  if (wrong) return wrong.focus();
  const dealtFromField = !polled && newResult && document.activeElement.id === "bet";
  const lost = document.activeElement === document.body || document.activeElement.disabled;
  if (!lost && !dealtFromField) return;
  // Not Hit: Enter means the next round, and must not draw a card when it is pressed once more.
  (table().querySelector("#deal:enabled, #new-game, #next") ?? document.getElementById("dock")).focus({ preventScroll: true });
}

let before = snapshot();
let turnLostAt = -Infinity;
function changed(polled) {
  const now = snapshot();
  const fresh = [...now.cards].filter(([key]) => !before.cards.has(key)).map(([, card]) => card);
  const cards = [...fresh.filter((card) => !card.closest(".dealer")), ...fresh.filter((card) => card.closest(".dealer"))];
  const newResult = now.result && (!before.result || before.shown !== now.shown) ? now.result : null;
  animate(cards, before, newResult);
  announce(cards, newResult, polled ? before.said : []);
  if (!polled || polled.focused) keepFocus(newResult, polled);
  if (polled && before.state === "playing" && now.state !== "playing") turnLostAt = performance.now();
  before = now;
  stage.dispatchEvent(new Event("table:changed"));
}

/** What is typed outlives every answer, except the one that uses it up. */
function clearUsedFields(source, parameters) {
  const reset = (field) => field && (field.value = field.defaultValue);
  if (parameters.move === "deal") reset(document.getElementById("client-seed"));
  // New game brings a bet that the new balance can pay.
  if (source.id === "new-game") reset(document.getElementById("bet"));
}

let betError;
let hadFocus;
stage.addEventListener("htmx:beforeSwap", () => {
  betError = document.getElementById("bet-error");
  hadFocus = stage.contains(document.activeElement);
});
stage.addEventListener("htmx:afterSettle", ({ detail: { requestConfig } }) => {
  const byOthers = requestConfig.elt.id === "refresh";
  if (byOthers && betError && table().dataset.state === "betting") {
    document.getElementById("deal").after(betError);
    document.getElementById("bet").setAttribute("aria-invalid", "true");
    document.getElementById("bet").setAttribute("aria-describedby", betError.id);
  }
  clearUsedFields(requestConfig.elt, requestConfig.parameters);
  changed(byOthers ? { focused: hadFocus } : null);
});

// A click that comes just too late for a turn that has timed out would press a fresh button.
const LATE_CLICK_MS = 1000;
stage.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest(".dock .button") || event.timeStamp - turnLostAt >= LATE_CLICK_MS) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

stage.addEventListener("click", ({ target }) => {
  if (target.dataset.chip) document.getElementById("bet").value = target.dataset.chip;
});
stage.addEventListener("input", ({ target }) => {
  if (target.id !== "bet") return;
  document.getElementById("bet-error")?.remove();
  for (const name of ["aria-invalid", "aria-describedby"]) target.removeAttribute(name);
});

// A sheet over the felt closes with Escape or a click elsewhere.
document.addEventListener("keydown", ({ key }) => {
  const sheet = key === "Escape" && stage.querySelector(".corner[open]");
  if (!sheet) return;
  sheet.open = false;
  sheet.querySelector("summary").focus();
});
document.addEventListener("click", ({ target }) => {
  for (const sheet of stage.querySelectorAll(".corner[open]")) sheet.open = sheet.contains(target);
});
