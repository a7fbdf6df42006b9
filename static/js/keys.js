// Playing by keyboard. A control names its keys in data-keys.

const toggle = document.getElementById("use-keys"); // Only the table has the switch.
const keysOn = () => !document.cookie.split("; ").includes("keys=off");
const showSetting = () => document.body.classList.toggle("no-keys", !keysOn());

showSetting();
if (toggle) toggle.checked = keysOn();
toggle?.addEventListener("change", () => {
  document.cookie = `keys=${toggle.checked ? "on" : "off"}; path=/; max-age=31536000; samesite=lax`;
  showSetting();
});

// Enter presses a button that the player has tabbed to, but not one that they merely clicked.
let clicked = false;
document.addEventListener("pointerdown", () => (clicked = true));

document.addEventListener("keydown", (event) => {
  const { key = "", target } = event;
  if (key === "Tab") clicked = false;
  if (event.repeat) {
    // A held Enter would press the focused button, or send the bet, again and again.
    if (key === "Enter") event.preventDefault();
    return;
  }
  if (!keysOn() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input:not([type=checkbox], [type=radio], [readonly]), textarea, select")) return;
  if (key === "Enter" && clicked && target.matches(".dock button")) event.preventDefault();
  else if (key === "Enter" && target.matches("a, button, summary, input")) return;

  const name = key.length === 1 ? key.toUpperCase() : key;
  const control = [...document.querySelectorAll("[data-keys]:enabled")].find((button) =>
    button.dataset.keys.split(" ").includes(name),
  );
  if (control) {
    event.preventDefault();
    control.click();
  }
});
