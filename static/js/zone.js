// Tells the server the browser's time zone, for times and for the date of the daily hands.
"use strict";

{
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isStored = () => document.cookie.split("; ").includes(cookie);
  const wasStored = isStored();
  const sitePath = new URL("../..", document.currentScript.src).pathname; // Above static/js/.
  document.cookie = `${cookie}; path=${sitePath}; max-age=31536000; samesite=lax`;

  // Loads a page again that was made for another date, because the server did not know the zone yet.
  const madeFor = document.querySelector("meta[name=today]")?.content;
  const otherDate = madeFor && new Date(`${madeFor}T12:00`).toDateString() !== new Date().toDateString();
  if (otherDate && !wasStored && isStored()) location.reload();
}
