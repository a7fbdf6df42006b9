// Reloads a page that Back or Forward brings out of the browser's memory.
// On plain http, WebKit keeps pages there in spite of "no-store": with a used form, or after a logout.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});
