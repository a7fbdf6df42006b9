// The player's half of a fair deck: choosing a client seed, and noting the bet for Verify.
"use strict";

window.fairness = (() => {
  const NOTES_KEPT = 2000;
  const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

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
    noteOf: (round) => notes("bets")[round],
    noteOfMatch: (match) => notes("matches")[match],
    notesOfShoe: (shoe) => Object.values(notes("bets")).filter((noted) => noted.shoe === shoe),
  };
})();
