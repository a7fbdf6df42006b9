// hx-swap="morph": brings part of the page up to date in place, so that focus, typing and open
// sheets survive. The answer to a click and a change by another player both arrive this way.

const key = (node) => [node.nodeName, node.id, node.dataset?.card].join();

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.querySelector(`#${target.id}`));
    return [target];
  },
});

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-card]")) return; // It is the same card, and may be in mid-flight.
  // A field keeps what the player has typed, whatever its value attribute says.
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if ((name === "open" && value === null) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }

  // Nodes are only ever added and removed: moving one would take its focus.
  const wanted = new Set([...fresh.childNodes].map(key));
  for (const child of [...old.children]) if (child.id && !wanted.has(key(child))) child.remove();
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = child.id ? [...old.children].find((each) => key(each) === key(child)) : next;
    if (!match || key(match) !== key(child)) {
      old.insertBefore(child, next);
      continue;
    }
    while (next && next !== match) next = removeAndGoOn(next);
    next = match.nextSibling;
    morph(match, child);
  }
  while (next) next = removeAndGoOn(next);
}

function removeAndGoOn(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
