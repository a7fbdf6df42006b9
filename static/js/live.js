// Keeps a shared table up to date. Its stream brings this viewer's fragment after each change.
// Without a stream, HTMX polls for it.
//
// A hidden tab's timers may run only once a minute. So events do the work, and times are read from
// the clock, never counted.

const POLL_MS = 900; // At each tick of the timer.
const HIDDEN_POLL_MS = 5000;
const QUIET_MS = 45_000; // Two keep-alives are missing: a stream can die without a word.
const QUIET_WITH_CLOCK_MS = 8000; // A turn would be over by QUIET_MS, so a poll makes sure.
const FIRST_RETRY_MS = 4000;
const LAST_RETRY_MS = 30_000;
const FAILURES_TO_REPORT = 3;
const MOST_STREAMS = 3; // A browser has only six connections to a site, for all its tabs.

const source = document.getElementById("refresh");
const table = () => document.getElementById("table");
const since = (time) => Date.now() - time;

let stream;
let working = false; // The stream has brought a table, and has not failed since.
let heardAt = 0; // When it was opened, or last sent anything.
let retryMs = FIRST_RETRY_MS;
let pushed; // Its newest fragment, until that is shown.
let polledAt = Date.now();
let pollIsOutdated = false; // A click has gone out, or a fragment has come, since the last poll.
let failures = 0;

// Showing a pushed fragment

const clickIsOut = () => document.querySelector(".htmx-request:not(#refresh)");

/** Above zero if the fragment is newer than the table on show, and below if it is older. */
function lead(fragment) {
  const [fresh, shown] = [fragment.content.getElementById("table").dataset, table().dataset];
  const revision = ({ version }) => version.split(" ")[1];
  return fresh.roundNumber - shown.roundNumber || revision(fresh) - revision(shown);
}

/** A pushed form has no CSRF token. The cookie's is still right after a login in another tab. */
function addTokens(fragment) {
  const field = document.querySelector("#leaving [name=csrfmiddlewaretoken]").cloneNode();
  field.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? field.value;
  for (const form of fragment.content.querySelectorAll("form[method=post]")) {
    form.prepend("\n", field.cloneNode());
  }
}

/** Swaps it in with the events of a poll's answer, which the other scripts listen for. */
function showPushed() {
  if (!pushed || clickIsOut()) return;
  const fragment = pushed;
  pushed = undefined;
  if (lead(fragment) <= 0) return;
  pollIsOutdated = true;
  addTokens(fragment);
  const eventInfo = { requestConfig: { elt: source, parameters: {} } };
  htmx.trigger(table(), "htmx:beforeSwap", eventInfo);
  const style = { swapStyle: "morph", swapDelay: 0, settleDelay: 0 };
  htmx.swap(table(), fragment.innerHTML, style, { contextElement: source, eventInfo });
}

// Sharing the connections: a tab with a stream tells the others its rank, at every event

const tabs = new BroadcastChannel("streams");
const thisTab = Math.random();
const otherTabs = new Map();
let lookedAt = Date.now();
let closing = false;

/** Visible tabs come first, and then those that were looked at last. 0 gives a stream up. */
const rank = () => (document.hidden ? 1 : 2) * lookedAt + thisTab;
const tellTabs = () => tabs.postMessage({ tab: thisTab, rank: stream ? rank() : 0, at: Date.now() });

function mayStream() {
  if (closing || (document.hidden && !("seated" in table().dataset))) return false;
  const ahead = [...otherTabs.values()].filter((other) => other.rank > rank() && since(other.at) < QUIET_MS);
  return ahead.length < MOST_STREAMS;
}

tabs.addEventListener("message", ({ data }) => {
  otherTabs.set(data.tab, data);
  keepUp();
});

// The stream

function connect() {
  stream?.close();
  stream = new EventSource(table().dataset.pushed);
  working = false;
  pushed = undefined;
  hear();
  stream.addEventListener("error", () => (working = false));
  stream.addEventListener("keep-alive", hear);
  stream.addEventListener("table", ({ data }) => {
    pushed = Object.assign(document.createElement("template"), { innerHTML: data });
    if (!working && lead(pushed) < 0) poll(); // A restored backup takes a table back in time.
    working = true;
    retryMs = FIRST_RETRY_MS;
    hear();
    showPushed();
  });
}

function hear() {
  heardAt = Date.now();
  tellTabs();
}

function disconnect() {
  if (!stream) return;
  stream.close();
  stream = undefined;
  working = false;
  tellTabs();
}

// Polling

function poll() {
  if (clickIsOut()) return;
  htmx.ajax("GET", table().dataset.poll, { source, target: "#table", swap: "morph" }).catch(() => {});
}

source.addEventListener("htmx:beforeRequest", () => {
  polledAt = Date.now();
  pollIsOutdated = false;
});
// The answer to a click is the newer one, whichever of the two arrives first.
document.addEventListener("htmx:beforeRequest", ({ target }) => (pollIsOutdated ||= target !== source));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (pollIsOutdated && detail.requestConfig.elt === source) detail.shouldSwap = false;
});

// One failed poll is no news to the player, so site.js hears only of several in a row.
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

// Choosing between the two

function keepUp() {
  if (!mayStream()) disconnect();
  else if (!stream || since(heardAt) >= (working ? QUIET_MS : retryMs)) {
    if (stream) retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    connect();
  }
  showPushed();
  if ((!working || failures) && since(polledAt) >= (document.hidden ? HIDDEN_POLL_MS : POLL_MS)) poll();
  else if (document.getElementById("clock") && since(Math.max(heardAt, polledAt)) >= QUIET_WITH_CLOCK_MS) poll();
}

/** A phone that has slept or changed its network may hold a dead stream. */
function startAfresh() {
  if (mayStream()) connect();
  poll();
}

document.addEventListener("htmx:afterRequest", () => setTimeout(showPushed));
document.addEventListener("visibilitychange", () => {
  lookedAt = Date.now();
  if (!document.hidden) return startAfresh();
  tellTabs();
  keepUp();
});
window.addEventListener("online", startAfresh);
window.addEventListener("pagehide", () => {
  closing = true; // Or the visibilitychange that follows would connect again.
  disconnect();
});
window.addEventListener("pageshow", () => (closing = false));
keepUp();
setInterval(keepUp, 1000);
