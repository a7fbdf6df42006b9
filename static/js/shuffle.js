// The shuffle and the hashes of docs/fairness.md, for Verify. It needs sha256.js.
"use strict";

window.shuffle = (() => {
  const RANKS = { full: "A23456789TJQK", skat: "A789TJQK" };
  const bytes = (text) => new TextEncoder().encode(text);
  const hex = (digest) => [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const hash = (text) => hex(sha256.digest(bytes(text)));
  const hmac = (secret, text) => hex(sha256.hmac(bytes(secret), bytes(text)));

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

  function firstCards(serverSeed, clientSeed, decks, count, pack = "full", seen = []) {
    const { left, discards } = partShoe(decks, pack, seen);
    const cards = [];
    for (let number = 0; number < count; number++) {
      if (!left.length) left.push(...discards.splice(0));
      if (!left.length) break;
      const digest = hmac(serverSeed, `${clientSeed}:${number}`);
      cards.push(...left.splice(Number(BigInt(`0x${digest}`) % BigInt(left.length)), 1));
    }
    return cards;
  }

  return {
    commitment: hash,
    seenHash: (seen) => hash(seen.join(" ")),
    firstCards,
    roundSeed: (matchSeed, number) => hmac(matchSeed, String(number)),
  };
})();
