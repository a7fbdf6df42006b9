// Offers the new daily hands on a page that was left open over midnight.

// It looks at the clock again and again, since one long timer would stop while the device sleeps.
setInterval(() => {
  const offer = document.querySelector("#new-hands[hidden]");
  if (!offer || Date.now() < Date.parse(offer.dataset.from)) return;
  offer.hidden = false;
  document.getElementById("daily-next")?.remove();
}, 1000);
