// Playing by keyboard. A control names its keys in data-keys.

const keysOn = () => document.body.dataset.keyboard === "on";

// Enter presses a button that the player has tabbed to, but not one that they merely clicked.
let clicked = false;
document.addEventListener("pointerdown", () => (clicked = true));

/** The letter on the key. On a layout without Latin letters, the one that QWERTY has there. */
function keyName({ key = "", code = "" }) {
  const otherScript = /^[\p{Letter}\p{Mark}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  if (otherScript && code.startsWith("Key")) return code.slice("Key".length);
  return key.length === 1 ? key.toUpperCase() : key;
}

/** The browser then types the key into the field, in place of the old bet. */
function startTypingBet() {
  const field = document.querySelector("#bet:not([readonly])");
  field?.focus();
  field?.select();
}

document.addEventListener("keydown", (event) => {
  const { key = "", target } = event;
  if (key === "Tab") clicked = false;
  if (event.repeat) {
    // A held Enter would press the focused button, or send the bet, again and again.
    if (key === "Enter") event.preventDefault();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input:not([type=checkbox], [type=radio], [readonly]), textarea, select")) return;
  // Among the chips even with the keys off, or Enter would choose a chip in place of the amount.
  if (/^[0-9.,]$/.test(key) && (keysOn() || target.closest(".dock"))) return startTypingBet();
  if (!keysOn()) return;
  if (key === "Enter" && clicked && target.matches(".dock button, #open-settings, #open-computers")) event.preventDefault();
  else if (key === "Enter" && target.matches("a, button, summary, input")) return;

  const name = keyName(event);
  const control = [...document.querySelectorAll("[data-keys]:enabled")].find((button) =>
    button.dataset.keys.split(" ").includes(name),
  );
  if (control) {
    event.preventDefault();
    control.click();
  }
});
