// Building a bet from chips. The first chip replaces the last round's bet, and more add up.
// The bet's field stays the only amount: the server checks it as if it had been typed.

const stage = document.getElementById("stage");
const field = () => document.getElementById("bet");
const undoButton = () => document.getElementById("undo-chip");
const round = () => stage.querySelector("#dock [name=round]")?.value;

let chosen = null; // What the player last put into the field, and for which round.
let earlier = []; // For Undo: the field's text and `chosen`, before each step.

/** Cents, or 0 for what is not plainly an amount. Like money.py, it reads 7.50 and 7,50 alike. */
function parseMoney(text) {
  const bare = text.normalize("NFKC").replace(/€|euros?|eur|chips?/i, "").trim();
  const [, euros = "", cents = ""] = bare.match(/^(\d*)(?:[.,](?:(\d{0,2})|--?))?$/) ?? [];
  return Number(euros) * 100 + Number(cents.padEnd(2, "0"));
}

function formatMoney(cents) {
  const format = { useGrouping: false, minimumFractionDigits: cents % 100 ? 2 : 0 };
  return (cents / 100).toLocaleString(document.documentElement.lang, format);
}

/** Why the amount cannot be staked, if it cannot. */
function refusal(cents) {
  const { maxBet, overMax, overBalance } = undoButton().dataset;
  if (cents > Number(document.getElementById("table").dataset.balance)) return overBalance;
  return cents > Number(maxBet) ? overMax : null;
}

function write(text) {
  field().value = text;
  field().dispatchEvent(new Event("input", { bubbles: true })); // Takes away the bet's error.
  announce(`${field().labels[0].textContent.trim()}: ${text || 0}`);
  document.dispatchEvent(new CustomEvent("sound", { detail: "chip" }));
}

function announce(text) {
  document.getElementById("announcer").replaceChildren(text);
}

function change(text) {
  earlier.push({ text: field().value, chosen });
  chosen = { text, round: round() };
  write(text);
}

function undo() {
  const step = earlier.pop();
  if (!step) return;
  chosen = step.chosen;
  write(step.text);
}

function add(chip) {
  const inField = chosen ? parseMoney(field().value) : 0;
  const total = (refusal(inField) ? 0 : inField) + chip.dataset.chip * 100;
  const reason = refusal(total);
  if (reason) refuse(chip, reason);
  else change(formatMoney(total));
}

function refuse(chip, reason) {
  const error = document.getElementById("bet-error") ?? document.createElement("p");
  Object.assign(error, { id: "bet-error", className: "bet-error", textContent: reason });
  if (!error.isConnected) document.getElementById("deal").after(error);
  announce(reason);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  chip.animate({ translate: ["0", "-4px", "4px", "-3px", "0"] }, 250);
}

// Not `disabled`, which would take the keyboard's focus away.
const showUndo = () => undoButton()?.setAttribute("aria-disabled", earlier.length === 0);
showUndo();

stage.addEventListener("click", ({ target }) => {
  const button = target.closest(".chips button");
  if (!button) return;
  if (button.dataset.chip) add(button);
  else if (button === undoButton()) undo();
  else if (field().value) change("");
  showUndo();
});

stage.addEventListener("input", ({ target, isTrusted: typed }) => {
  if (target !== field() || !typed) return;
  chosen = { text: target.value, round: round() };
  earlier = [];
  showUndo();
});

// Another player's move changes neither the round nor the field, and so keeps the chips.
stage.addEventListener("table:changed", () => {
  if (chosen?.round !== round() || chosen?.text !== field()?.value) {
    chosen = null;
    earlier = [];
  }
  showUndo();
});
