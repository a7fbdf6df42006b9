// Brings part of the page up to date in place, so that focus, typing and open sheets survive.

const key = (node) => [node.nodeName, node.id, node.dataset?.card].join();
// A field holds what the player typed, and a card that is the same may be in mid-flight.
const leaveAlone = (node) => node.matches("input:not([type=hidden]), [data-card]");

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (leaveAlone(old)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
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
