// SHA-256 (FIPS 180-4) and its HMAC (RFC 2104), from bytes to bytes.
// Browsers offer their own, crypto.subtle, only on https and localhost, and so not on a home network.
"use strict";

window.sha256 = (() => {
  const BLOCK = 64;
  const primes = [];
  for (let number = 2; primes.length < 64; number++) {
    if (primes.every((prime) => number % prime)) primes.push(number);
  }
  // The standard's constants are the first 32 bits after the point in roots of primes.
  const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
  const FIRST_STATE = primes.slice(0, 8).map(Math.sqrt).map(fractionBits);
  const ROUND_CONSTANTS = primes.map(Math.cbrt).map(fractionBits);
  const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

  /** The message, a 1 bit, zeros and the length in bits, in whole blocks. */
  function pad(message) {
    const padded = new Uint8Array(Math.ceil((message.length + 9) / BLOCK) * BLOCK);
    padded.set([...message, 0x80]);
    const view = new DataView(padded.buffer);
    view.setBigUint64(padded.length - 8, BigInt(message.length * 8));
    return view;
  }

  function schedule(view, start) {
    const words = new Uint32Array(64);
    for (let i = 0; i < 16; i++) words[i] = view.getUint32(start + 4 * i);
    for (let i = 16; i < 64; i++) {
      const [x, y] = [words[i - 15], words[i - 2]];
      const s0 = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
      const s1 = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
      words[i] = words[i - 16] + s0 + words[i - 7] + s1;
    }
    return words;
  }

  function compress(state, words) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[i] + words[i];
      const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(t1 + t2) >>> 0, a, b, c, (d + t1) >>> 0, e, f, g];
    }
    return [a, b, c, d, e, f, g, h].map((word, i) => (state[i] + word) >>> 0);
  }

  function digest(message) {
    const view = pad(message);
    let state = FIRST_STATE;
    for (let start = 0; start < view.byteLength; start += BLOCK) state = compress(state, schedule(view, start));
    return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
  }

  function hmac(secret, message) {
    const key = new Uint8Array(BLOCK);
    key.set(secret.length > BLOCK ? digest(secret) : secret);
    const inner = digest([...key.map((byte) => byte ^ 0x36), ...message]);
    return digest([...key.map((byte) => byte ^ 0x5c), ...inner]);
  }

  return { digest, hmac };
})();
