// The player's half of a fair deck: choosing a client seed, noting the bet, and checking it later.
"use strict";

window.fairness = (() => {
  const NOTES_KEPT = 2000;
  const RANKS = { full: "A23456789TJQK", skat: "A789TJQK" };
  const bytes = (text) => new TextEncoder().encode(text);
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  const commitment = async (serverSeed) => hex(await crypto.subtle.digest("SHA-256", bytes(serverSeed)));
  const seenHash = (seen) => commitment(seen.join(" "));

  async function hmac(secret, text) {
    const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    return hex(await crypto.subtle.sign("HMAC", key, bytes(text)));
  }

  /** The new cards in order, parted into those still in the shoe and the first copy of each seen one. */
  function partShoe(decks, pack, seen) {
    const toFind = [...seen];
    const left = [];
    const discards = [];
    for (const card of [..."SHDC".repeat(decks)].flatMap((suit) => [...RANKS[pack]].map((rank) => rank + suit))) {
      if (toFind.includes(card)) discards.push(...toFind.splice(toFind.indexOf(card), 1));
      else left.push(card);
    }
    return { left, discards };
  }

  async function firstCards(serverSeed, clientSeed, decks, count, pack = "full", seen = []) {
    const { left, discards } = partShoe(decks, pack, seen);
    const cards = [];
    for (let number = 0; number < count; number++) {
      if (!left.length) left.push(...discards.splice(0));
      if (!left.length) break;
      const digest = await hmac(serverSeed, `${clientSeed}:${number}`);
      cards.push(...left.splice(Number(BigInt(`0x${digest}`) % BigInt(left.length)), 1));
    }
    return cards;
  }

  // Storage may be full or switched off. Play goes on, and Verify says that it has no note.
  function notes(kind) {
    try {
      return JSON.parse(localStorage.getItem(kind)) ?? {};
    } catch {
      return {};
    }
  }

  /** Notes what is shown of a round or a match. The first note counts: a later page cannot replace it. */
  function note(kind, id, shown, add = () => {}) {
    const all = notes(kind);
    const result = add((all[id] ??= { ...shown, seeds: [] }));
    try {
      localStorage.setItem(kind, JSON.stringify(Object.fromEntries(Object.entries(all).slice(-NOTES_KEPT))));
    } catch {}
    return result;
  }

  /** The client seed to send. A retry sends the same, or a server could fail until it likes one. */
  function chooseSeed(noted, ownSeed) {
    const seed = ownSeed || (noted.random ??= hex(crypto.getRandomValues(new Uint8Array(16))));
    if (!noted.seeds.includes(seed)) noted.seeds.push(seed);
    return seed;
  }

  function noteMatch(add) {
    const shown = document.getElementById("match-commitment");
    return shown && note("matches", shown.dataset.match, { commitment: shown.textContent.trim() }, add);
  }

  /** What Fair shows before the bet. A full shoe has no id until its first deal. */
  function promises() {
    const hash = document.getElementById("seen-hash");
    return {
      commitment: document.getElementById("commitment").textContent,
      ...(hash && { shoe: hash.dataset.shoe, seenCount: Number(hash.dataset.count), seenHash: hash.textContent }),
    };
  }

  document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    if (parameters.move !== "deal" || !document.getElementById("commitment")) return;
    const typed = document.getElementById("client-seed")?.value;
    parameters.client_seed = note("bets", parameters.round, promises(), (noted) => chooseSeed(noted, typed));
  });

  // The host's Start carries the client seed of a whole duplicate match.
  document.addEventListener("submit", ({ target }) => {
    if (target.matches("#start")) target.querySelector("[name=client_seed]").value = noteMatch(chooseSeed) ?? "";
  });

  noteMatch();
  document.addEventListener("htmx:load", () => noteMatch());

  return {
    commitment,
    seenHash,
    firstCards,
    roundSeed: (matchSeed, number) => hmac(matchSeed, String(number)),
    noteOf: (round) => notes("bets")[round],
    noteOfMatch: (match) => notes("matches")[match],
    notesOfShoe: (shoe) => Object.values(notes("bets")).filter((noted) => noted.shoe === shoe),
  };
})();
