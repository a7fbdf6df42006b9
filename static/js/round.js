// "Verify": recompute the commitment and the cards here, in the player's own browser.

const record = JSON.parse(document.getElementById("record").textContent);
const button = document.getElementById("verify");
const replayed = () => Boolean(document.getElementById("replay"));
const codes = (selector, name) => [...document.querySelectorAll(selector)].map((card) => card.dataset[name]);
const recorded = [record.dealer, record.seats.map((seat) => seat.hands)].flat(3);
const ownSeed = record.seats[record.seat].client_seed;
// At one table, a match bets the minimum for whoever is late, even if their own bet is on its way.
const placedForPlayer = "minimumInMatch" in button.dataset && !record.match && !ownSeed;

function cardsFromSeeds() {
  const clientSeed = record.seats.map((seat) => seat.client_seed).join("\n");
  const { decks, pack } = record.rules;
  return shuffle.firstCards(record.server_seed, clientSeed, decks, recorded.length, pack, record.seen);
}

function cardsAgree(cards) {
  return (
    (!replayed() || codes("[data-drawn]", "drawn").join() === cards.join()) &&
    [...recorded].sort().join() === [...cards].sort().join() &&
    codes(".felt [data-card]", "card").every((card) => cards.includes(card))
  );
}

/** Each hash that this browser noted in this shoe, up to the next round's, must be that of its first cards. */
function shoeChecks(cards) {
  const dealt = [...record.seen, ...cards];
  const others = fairness.notesOfShoe(record.shoe).filter((other) => other.seenCount <= dealt.length && other.commitment !== record.commitment);
  return {
    hash: shuffle.seenHash(record.seen) === record.seen_hash,
    ...(others.length && { chain: others.every((other) => other.seenHash === shuffle.seenHash(dealt.slice(0, other.seenCount))) }),
  };
}

/** In a duplicate match. Only the host's browser has sent a client seed. */
function matchChecks(note) {
  const { commitment, seed, round } = record.match;
  return {
    match: shuffle.commitment(seed) === commitment,
    derived: shuffle.roundSeed(seed, round) === record.server_seed,
    ...(note && { joined: note.commitment === commitment }),
    ...(note?.seeds.length && { started: note.seeds.includes(ownSeed) }),
  };
}

function findings() {
  const note = "own" in button.dataset && fairness.noteOf(record.id);
  const matchNote = record.match && fairness.noteOfMatch(button.dataset.match);
  const cards = cardsFromSeeds();
  const checks = {
    commitment: shuffle.commitment(record.server_seed) === record.commitment,
    cards: cardsAgree(cards),
    ...(!replayed() && { replay: false }),
    ...(record.match && matchChecks(matchNote)),
    ...(note && { seen: note.commitment === record.commitment }),
    ...(note && !record.match && !placedForPlayer && { sent: note.seeds.includes(ownSeed) }),
    ...(record.seen && shoeChecks(cards)),
    ...(note?.seenHash && { discards: note.seenHash === record.seen_hash && (!note.seenCount || note.shoe === record.shoe) }),
  };
  return [
    Object.values(checks).every(Boolean) ? "fair" : "unfair",
    ...Object.entries(checks).map(([name, good]) => `${name}-${good ? "good" : "bad"}`),
    ...(record.match && !matchNote ? ["unjoined"] : []),
    ...(note || record.match ? [] : ["unseen"]),
    ...(note && placedForPlayer ? ["late"] : []),
    ...(record.seats.some((seat) => seat.client_seed) ? [] : ["no-seed"]),
  ];
}

button.addEventListener("click", () => {
  const texts = document.getElementById("findings").content;
  const lines = findings().map((name) => texts.querySelector(`[data-finding=${name}]`).cloneNode(true));
  document.getElementById("verdict").replaceChildren(...lines);
});
