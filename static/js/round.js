// "Verify": recompute the commitment and the cards here, in the player's own browser.

const record = JSON.parse(document.getElementById("record").textContent);
const button = document.getElementById("verify");
const replayed = () => Boolean(document.getElementById("replay"));
const codes = (selector, name) => [...document.querySelectorAll(selector)].map((card) => card.dataset[name]);

async function cardsAgree() {
  const recorded = [record.dealer, record.seats.map((seat) => seat.hands)].flat(3);
  const clientSeed = record.seats.map((seat) => seat.client_seed).join("\n");
  const cards = await fairness.firstCards(record.server_seed, clientSeed, record.rules.decks, recorded.length, record.rules.pack);
  return (
    (!replayed() || codes("[data-drawn]", "drawn").join() === cards.join()) &&
    recorded.sort().join() === [...cards].sort().join() &&
    codes(".felt [data-card]", "card").every((card) => cards.includes(card))
  );
}

async function findings() {
  if (!crypto.subtle) return ["no-crypto"];
  const ownSeed = record.seats[record.seat].client_seed;
  const note = "own" in button.dataset && fairness.noteOf(record.id);
  const checks = {
    commitment: (await fairness.commitment(record.server_seed)) === record.commitment,
    cards: await cardsAgree(),
    ...(!replayed() && { replay: false }),
    ...(note && { seen: note.commitment === record.commitment, sent: note.seeds.includes(ownSeed) }),
  };
  return [
    Object.values(checks).every(Boolean) ? "fair" : "unfair",
    ...Object.entries(checks).map(([name, good]) => `${name}-${good ? "good" : "bad"}`),
    ...(note ? [] : ["unseen"]),
    ...(record.seats.some((seat) => seat.client_seed) ? [] : ["no-seed"]),
  ];
}

button.addEventListener("click", async () => {
  const texts = document.getElementById("findings").content;
  const lines = (await findings()).map((name) => texts.querySelector(`[data-finding=${name}]`).cloneNode(true));
  document.getElementById("verdict").replaceChildren(...lines);
});
