// The calculator without page loads. The server works out what each key does, as it does without
// this script. Keys wait in line, so quick taps on a slow connection all count, in their order.

const PART = "#calculator";
const KEYS = { 0: "T", B: "J", D: "Q", BACKSPACE: "undo" }; // 0 so that "10" is a ten.
let queue = Promise.resolve();
const unsentRules = new Map();

const part = () => document.querySelector(PART);

function enqueue(step) {
  queue = queue.then(() => step()).catch(() => {}); // site.js tells of a lost connection.
}

async function show(address) {
  // With the form as its source, HTMX would add the fields a second time.
  await htmx.ajax("GET", address, { source: "#entry", target: PART, select: PART, swap: "morph" });
  // morph.js keeps what was typed, but here the answer says what the fields hold.
  part().reset();
  for (const [name, value] of unsentRules) part().elements[name].value = value;
  document.querySelector(".top [name=next]").value = part().dataset.address;
}

async function send(name, value) {
  const fields = new URLSearchParams(new FormData(part()));
  if (name) fields.set(name, value);
  unsentRules.clear();
  const before = { ...part().dataset };
  await show(`${location.pathname}?${fields}`);
  // Back leads to the last answer, not through every tap on the way to this one.
  const { address } = part().dataset;
  if ("answered" in before && address !== before.address) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  // The text fields are below the answer.
  if (name === "calculate" && "answered" in part().dataset) part().scrollIntoView();
}

document.querySelector("main").addEventListener("submit", (event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  enqueue(() => send(name, value));
});

document.querySelector("main").addEventListener("change", ({ target }) => {
  if (!target.closest("#rules")) return;
  unsentRules.set(target.name, target.value);
  enqueue(send);
});

addEventListener("popstate", () => enqueue(() => show(location.pathname + location.search)));

document.addEventListener("keydown", (event) => {
  if (document.body.dataset.keyboard === "off" || event.target.matches("[type=text], select")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  const button = document.getElementById(`key-${KEYS[key] ?? key}`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

document.getElementById("change-rules").addEventListener("click", (event) => {
  event.preventDefault();
  event.target.closest("details").open = false;
  const choices = document.getElementById("rule-choices");
  choices.open = true;
  choices.querySelector("summary").focus();
  choices.scrollIntoView();
});
