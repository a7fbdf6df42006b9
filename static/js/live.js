// Keeps a shared table up to date. Its event stream names the table's version, and when that is not
// the one on show, HTMX fetches the table. With no stream, the versions never agree: that is polling.

const HIDDEN_POLL_SECONDS = 5;
const QUIET_SECONDS = 30; // A stream can die without a word, as when a phone changes network.
const FAILURES_TO_REPORT = 3;

const source = document.getElementById("refresh");
const table = () => document.getElementById("table");

let stream;
let announced; // The version in the stream's latest event.
let eventWaiting = false; // No request has gone out since that event.
let secondsSinceRefresh = 0;
let secondsOutOfStep = 0;
let secondsQuiet = 0;
let secondsToReconnect = 4;
let clickedMeanwhile = false; // The player has clicked since the last refresh went out.
let failures = 0;

const inStep = () => announced === table().dataset.version;

const clickIsOut = () => document.querySelector(".htmx-request:not(#refresh)");

function refresh() {
  if (clickIsOut()) return;
  htmx.ajax("GET", table().dataset.poll, { source, target: "#table", swap: "morph" }).catch(() => {});
}

function connect() {
  stream?.close();
  announced = undefined;
  secondsOutOfStep = secondsQuiet = 0;
  if (document.hidden) return; // A browser has only six connections to a site, for all its tabs.
  stream = new EventSource(table().dataset.events);
  stream.addEventListener("error", () => (announced = undefined));
  stream.addEventListener("message", ({ data }) => {
    announced = data;
    eventWaiting = true;
    secondsOutOfStep = secondsQuiet = 0;
    secondsToReconnect = 4;
    if (!inStep()) refresh();
  });
}

function everySecond() {
  secondsSinceRefresh += 1;
  secondsOutOfStep = inStep() ? 0 : secondsOutOfStep + 1;
  secondsQuiet += 1;
  const interval = document.hidden ? HIDDEN_POLL_SECONDS : 1;
  if ((!inStep() || failures) && secondsSinceRefresh >= interval) refresh();
  if (secondsQuiet >= QUIET_SECONDS) connect(); // That costs the server far less than a poll.
  if (secondsOutOfStep >= secondsToReconnect) {
    secondsToReconnect = Math.min(2 * secondsToReconnect, 30);
    connect();
  }
}

source.addEventListener("htmx:beforeRequest", () => {
  eventWaiting = false;
  secondsSinceRefresh = 0;
  clickedMeanwhile = false;
});
// The answer to a click is the newer one, whichever of the two arrives first.
document.addEventListener("htmx:beforeRequest", ({ target }) => (clickedMeanwhile ||= target !== source));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (clickedMeanwhile && detail.requestConfig.elt === source) detail.shouldSwap = false;
});
document.addEventListener("htmx:afterRequest", () => {
  setTimeout(() => eventWaiting && !inStep() && refresh());
});

// One failed refresh is no news to the player, so site.js hears only of several in a row.
for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  source.addEventListener(name, (event) => {
    event.stopPropagation();
    if (event.detail.xhr.status === 404) location.reload();
    if (++failures === FAILURES_TO_REPORT) document.dispatchEvent(new Event("connection:lost"));
  });
}
source.addEventListener("htmx:beforeOnLoad", (event) => {
  if (!failures) event.stopPropagation();
  if (event.detail.xhr.status < 400) failures = 0;
});

for (const [target, name] of [
  [document, "visibilitychange"],
  [window, "online"],
]) {
  target.addEventListener(name, () => {
    connect();
    if (!document.hidden) refresh();
  });
}
connect();
setInterval(everySecond, 1000);
