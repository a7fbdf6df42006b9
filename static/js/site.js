// Every page: a message when a request fails, printing, and copying or sharing a link.
"use strict";

{
  const trouble = document.getElementById("trouble");
  let retry;
  const show = (kind) => {
    for (const line of trouble.querySelectorAll("[data-trouble]")) {
      line.hidden = line.dataset.trouble !== kind;
    }
    trouble.hidden = false;
  };
  document.addEventListener("htmx:sendError", () => show("connection"));
  document.addEventListener("htmx:timeout", () => show("connection"));
  document.addEventListener("connection:lost", () => show("connection"));
  // A sign-on that has run out redirects a form to its login page, which the browser then blocks.
  document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
    if (effectiveDirective === "form-action") show("refused");
  });
  document.addEventListener("htmx:responseError", ({ detail: { xhr, elt } }) => {
    if (xhr.status !== 429) return show(xhr.status >= 500 ? "server" : "refused");
    // A proxy's own limit answers with a whole page.
    if (!xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return show("server");
    trouble.querySelector("[data-trouble=limit]").textContent = xhr.responseText;
    show("limit");
    // An element that names this event in its hx-trigger asks again by itself.
    const seconds = xhr.getResponseHeader("Retry-After");
    clearTimeout(retry);
    retry = setTimeout(() => elt.dispatchEvent(new Event("retry")), seconds * 1000);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.status < 400) trouble.hidden = true;
  });

  // Browsers offer the share sheet only over https, and not on every system.
  document.documentElement.classList.toggle("can-share", "share" in navigator);

  document.addEventListener("click", ({ target }) => {
    // Closing the sheet without a choice counts as a failure.
    const { share: url, shareText: text } = target.dataset;
    if (url) navigator.share(text ? { text, url } : { url }).catch(() => {});
    if ("print" in target.dataset) print();
    if (!target.dataset.copy) return;
    const source = document.getElementById(target.dataset.copy);
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    // Deprecated, but navigator.clipboard is missing on plain http, as on a home network.
    if (document.execCommand("copy")) target.textContent = target.dataset.done;
  });
}
