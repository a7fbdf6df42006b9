# ruff: noqa: E501
"""Finds what is covered, cut off or squeezed on a table's page."""

FAULTS = """async (mustFit) => {
  // Units such as svh follow a resize only with the next frame.
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));

  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.closest("[data-seat]")?.dataset.seat ?? ""} ${element.id || element.classList[0]}`;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  // At the foot of the table, the controls lie where they belong, and no longer over the felt.
  scrollTo(0, 0);
  const foot = box(document.getElementById("table")).bottom;
  if (mustFit && foot > innerHeight + 1) faults.push(`the table is ${Math.round(foot - innerHeight)} px too high`);
  scrollTo(0, Math.max(0, foot - innerHeight));
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  const controls = all("#dock button, #bet");
  const parts = [...controls, ...all(`.felt :is(.card, .total, .stake, .outcome, .name, .who, .spot, #shoe),
    .middle > :not(.motto), .corner > :first-child, .balance, #standings li > *, .bar-button, .turn > *, #bet-error, .aside > *`)];
  const boxes = new Map(parts.map((part) => [part, box(part)]));
  for (const [index, part] of parts.entries()) {
    if (box(part).left < 0 || box(part).right > innerWidth) faults.push(`${name(part)} is cut off`);
    for (const other of parts.slice(index + 1)) {
      if (!overlap(boxes.get(part), boxes.get(other))) continue;
      const fanned = part.closest(".cards")?.contains(other);
      if (fanned || part.contains(other) || other.contains(part)) continue;
      faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  }

  const felt = box(document.getElementById("felt"));
  for (const part of parts.filter((part) => part.closest(".felt"))) {
    const { left, right, bottom } = box(part);
    if (left < felt.left || right > felt.right || bottom > felt.bottom) faults.push(`${name(part)} is off the felt`);
  }

  for (const line of all(".motto text")) {
    for (const part of parts.filter((part) => part.matches(".middle > *"))) {
      if (overlap(box(line), box(part))) faults.push(`${name(part)} covers the lettering`);
    }
  }
  for (const part of all("#standings li > *")) {
    if (parseFloat(getComputedStyle(part).fontSize) < 11) faults.push("the standings are under 11 px");
    if (part.matches(".place") && box(part).width < 10) faults.push("the standings have no places");
    if (box(part).right > box(part.parentElement).right + 1) faults.push("the standings are cut off");
  }

  const banner = document.getElementById("trouble");
  for (const control of controls) {
    const outer = box(control);
    if (outer.top < 0 || outer.bottom > innerHeight + 1) faults.push(`${name(control)} is out of view`);
    if (Math.min(outer.width, outer.height) < 24) faults.push(`${name(control)} is too small to tap`);
    if (overlap(outer, box(banner))) faults.push(`the banner covers ${name(control)}`);
    if (!control.matches(".button")) continue;
    const label = document.createRange();
    label.selectNodeContents(control);
    if (box(label).width > outer.width - 8) faults.push(`${name(control)} is too narrow for its label`);
  }

  for (const card of all(".felt .card")) {
    if (box(card).width < 28) faults.push(`${name(card)} is under 28 px wide`);
    const next = card.closest(".slot").nextElementSibling;
    if (next && box(next).left - box(card).left < box(card).width * 0.3) faults.push(`${name(card)} has its index covered`);
  }
  scrollTo(0, 0);
  if (all(".balance").some((balance) => overlap(box(balance), box(banner)))) faults.push("the banner covers the balance");
  return [...new Set(faults)];
}"""


def layout_faults(page, must_fit):
    """With `must_fit`, it is also a fault if the table needs scrolling."""
    return page.evaluate(FAULTS, must_fit)
