// The player's half of a fair deck: choosing a client seed, noting the bet, and checking it later.
"use strict";

window.fairness = (() => {
  const NOTES_KEPT = 2000;
  const RANKS = { full: "A23456789TJQK", skat: "A789TJQK" };
  const bytes = (text) => new TextEncoder().encode(text);
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  const commitment = async (serverSeed) => hex(await crypto.subtle.digest("SHA-256", bytes(serverSeed)));
  const seenHash = (seen) => commitment(seen.join(" "));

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
    const key = await crypto.subtle.importKey("raw", bytes(serverSeed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const { left, discards } = partShoe(decks, pack, seen);
    const cards = [];
    for (let number = 0; number < count; number++) {
      if (!left.length) left.push(...discards.splice(0));
      if (!left.length) break;
      const digest = await crypto.subtle.sign("HMAC", key, bytes(`${clientSeed}:${number}`));
      cards.push(...left.splice(Number(BigInt(`0x${hex(digest)}`) % BigInt(left.length)), 1));
    }
    return cards;
  }

  // Storage may be full or switched off. Play goes on, and Verify says that it has no note.
  function notes() {
    try {
      return JSON.parse(localStorage.getItem("bets")) ?? {};
    } catch {
      return {};
    }
  }

  /** The client seed to send. A retry sends the same, or a server could fail until it likes one. */
  function noteBet(round, shown, ownSeed) {
    const all = notes();
    const note = (all[round] ??= { ...shown, seeds: [] });
    const seed = ownSeed || (note.random ??= hex(crypto.getRandomValues(new Uint8Array(16))));
    if (!note.seeds.includes(seed)) note.seeds.push(seed);
    try {
      localStorage.setItem("bets", JSON.stringify(Object.fromEntries(Object.entries(all).slice(-NOTES_KEPT))));
    } catch {}
    return seed;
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
    parameters.client_seed = noteBet(parameters.round, promises(), document.getElementById("client-seed").value);
  });

  return {
    commitment,
    seenHash,
    firstCards,
    noteOf: (round) => notes()[round],
    notesOfShoe: (shoe) => Object.values(notes()).filter((note) => note.shoe === shoe),
  };
})();
