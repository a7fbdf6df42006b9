// What a swap of the table needs beyond HTMX: focus, and what the player has typed.

const stage = document.getElementById("stage");
const table = () => document.getElementById("table");

/** A control that is still there keeps the focus. Otherwise find the one that matters now. */
function keepFocus(byOthers, parameters) {
  const wrong = !byOthers && table().querySelector("[aria-invalid]");
  if (wrong) return wrong.focus();
  const dealtFromField = parameters.move === "deal" && document.activeElement.id === "bet";
  const lost = document.activeElement === document.body || document.activeElement.disabled;
  if (!lost && !dealtFromField) return;
  // Not Hit: Enter means the next round, and must not draw a card when it is pressed once more.
  const next = table().querySelector("#deal:enabled, #new-game, #next, #to-match") ?? document.getElementById("dock");
  next.focus({ preventScroll: true });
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
let wasPlaying;
let turnLostAt = -Infinity;
stage.addEventListener("htmx:beforeSwap", () => {
  betError = document.getElementById("bet-error");
  wasPlaying = table().dataset.state === "playing";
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
  if (!byOthers || hadFocus) keepFocus(byOthers, requestConfig.parameters);
  if (byOthers && wasPlaying && table().dataset.state !== "playing") turnLostAt = performance.now();
  stage.dispatchEvent(new Event("table:changed"));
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
