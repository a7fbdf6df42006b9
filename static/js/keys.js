// Playing by keyboard. A control names its keys in data-keys.

const toggle = document.getElementById("use-keys");
const showSetting = () => document.body.classList.toggle("no-keys", !toggle.checked);

toggle.checked = !document.cookie.split("; ").includes("keys=off");
showSetting();
toggle.addEventListener("change", () => {
  document.cookie = `keys=${toggle.checked ? "on" : "off"}; path=/; max-age=31536000; samesite=lax`;
  showSetting();
});

document.addEventListener("keydown", (event) => {
  const { key = "", target } = event;
  if (event.repeat) {
    // A held Enter would press the focused button, or send the bet, again and again.
    if (key === "Enter") event.preventDefault();
    return;
  }
  if (!toggle.checked || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input:not([type=checkbox], [readonly]), textarea, select")) return;
  if (key === "Enter" && target.matches("a, button, summary, input")) return;

  const name = key.length === 1 ? key.toUpperCase() : key;
  const control = [...document.querySelectorAll("[data-keys]:enabled")].find((button) =>
    button.dataset.keys.split(" ").includes(name),
  );
  if (control) {
    event.preventDefault();
    control.click();
  }
});
