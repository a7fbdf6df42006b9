// The player's half of a fair deck: choosing a client seed, noting the bet, and checking it later.
"use strict";

window.fairness = (() => {
  const NOTES_KEPT = 2000;
  const RANKS = { full: "A23456789TJQK", skat: "A789TJQK" };
  const bytes = (text) => new TextEncoder().encode(text);
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  const commitment = async (serverSeed) => hex(await crypto.subtle.digest("SHA-256", bytes(serverSeed)));

  async function firstCards(serverSeed, clientSeed, decks, count, pack = "full") {
    const key = await crypto.subtle.importKey("raw", bytes(serverSeed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const left = [..."SHDC".repeat(decks)].flatMap((suit) => [...RANKS[pack]].map((rank) => rank + suit));
    const cards = [];
    for (let number = 0; number < count; number++) {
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
  function noteBet(round, shownCommitment, ownSeed) {
    const all = notes();
    const note = (all[round] ??= { commitment: shownCommitment, seeds: [] });
    const seed = ownSeed || (note.random ??= hex(crypto.getRandomValues(new Uint8Array(16))));
    if (!note.seeds.includes(seed)) note.seeds.push(seed);
    try {
      localStorage.setItem("bets", JSON.stringify(Object.fromEntries(Object.entries(all).slice(-NOTES_KEPT))));
    } catch {}
    return seed;
  }

  document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
    const shown = document.getElementById("commitment");
    if (parameters.move !== "deal" || !shown) return;
    parameters.client_seed = noteBet(parameters.round, shown.textContent, document.getElementById("client-seed").value);
  });

  return { commitment, firstCards, noteOf: (round) => notes()[round] };
})();
