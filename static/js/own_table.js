// The address follows the rules, so that a reload, a link or the other language keeps them.
"use strict";

document.getElementById("own-rules").addEventListener("htmx:beforeSend", ({ detail }) => {
  const address = detail.pathInfo.finalRequestPath;
  history.replaceState(null, "", address);
  document.querySelector(".top [name=next]").value = address;
  document.querySelector("#trouble a").href = address;
});

// An edge that could not be renewed belongs to other rules.
document.getElementById("own-rules").addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("verdict").classList.toggle("outdated", !detail.successful);
});
