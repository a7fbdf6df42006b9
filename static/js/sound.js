// The table's sounds, made with Web Audio. Any script plays one by its name in SOUNDS:
// document.dispatchEvent(new CustomEvent("sound", { detail: "card" }))

const SILENT = 0.0001; // An exponential fade cannot reach zero.
const LATE_MS = 300; // After this, a sound would no longer belong to what is on the screen.
const BUZZ_MS = [70, 60, 70];
const HERTZ = { G3: 196, C4: 262, A4: 440, C5: 523, E5: 659, G5: 784, A5: 880, C6: 1047, E6: 1319 };

// A sound is a list of parts. A part starts `at` a time, swells for `rise` and is over after
// `length`, all in seconds. It is a tone of `hertz`, or noise around that pitch.
const chip = (at, hertz) => [
  { at, hertz, length: 0.07, volume: 0.08 },
  { at, hertz: hertz * 1.6, length: 0.04, volume: 0.16, noise: true },
];
const bell = (at, note, length, volume = 0.08) => [
  { at, hertz: HERTZ[note], length, volume },
  { at, hertz: HERTZ[note] * 2, length: length / 2, volume: volume / 4 },
  { at, hertz: HERTZ[note] * 3, length: length / 3, volume: volume / 8 },
];

export const SOUNDS = {
  card: [
    { at: 0, hertz: 2600, rise: 0.04, length: 0.2, volume: 0.14, noise: true }, // Slides,
    { at: 0.07, hertz: 700, length: 0.08, volume: 0.3, noise: true }, // and lands.
  ],
  flip: [
    { at: 0, hertz: 1400, rise: 0.02, length: 0.1, volume: 0.12, noise: true },
    { at: 0.06, hertz: 3200, length: 0.07, volume: 0.22, noise: true },
  ],
  chip: [...chip(0, 2300), ...chip(0.035, 2550)],
  chips: [...chip(0, 2200), ...chip(0.06, 2600), ...chip(0.1, 2350), ...chip(0.17, 2750), ...chip(0.21, 2450)],
  win: [...bell(0, "C5", 0.5), ...bell(0.11, "G5", 0.7)],
  blackjack: [
    ...bell(0, "C5", 0.5),
    ...bell(0.09, "E5", 0.5),
    ...bell(0.18, "G5", 0.6),
    ...bell(0.3, "C6", 1.1),
    ...bell(0.3, "E6", 1.1, 0.04),
  ],
  lose: [...bell(0, "C4", 0.35, 0.07), ...bell(0.14, "G3", 0.5, 0.07)],
  push: [...bell(0, "A4", 0.25, 0.06), ...bell(0.13, "A4", 0.35, 0.06)],
  turn: [...bell(0, "E6", 0.6, 0.1), ...bell(0.17, "A5", 0.9, 0.12)],
  reaction: [...bell(0, "G5", 0.12, 0.06), ...bell(0.05, "C6", 0.2, 0.06)],
};

function noise(context, { hertz, length }, start) {
  const buffer = context.createBuffer(1, Math.ceil(length * context.sampleRate), context.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.start(start);
  return source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: hertz }));
}

function tone(context, { hertz, length }, start) {
  const source = new OscillatorNode(context, { frequency: hertz });
  source.start(start);
  source.stop(start + length);
  return source;
}

export function play(context, parts) {
  const now = context.currentTime;
  for (const part of parts) {
    const { at, length, volume, rise = 0.004 } = part;
    const loudness = new GainNode(context, { gain: 0 });
    loudness.gain.setValueAtTime(0, now + at);
    loudness.gain.linearRampToValueAtTime(volume, now + at + rise);
    loudness.gain.exponentialRampToValueAtTime(SILENT, now + at + length);
    const source = part.noise ? noise(context, part, now + at) : tone(context, part, now + at);
    source.connect(loudness).connect(context.destination);
  }
}

let speakers;
const soundOn = () => document.body.dataset.sound === "on";

// A browser allows sound only once the player has touched the page. iOS also wants the audio
// started within a tap, and again after a call or a locked screen.
function startAudio() {
  const touched = navigator.userActivation?.hasBeenActive ?? true;
  if (!soundOn() || !touched) return null;
  speakers ??= new AudioContext();
  return speakers.resume();
}
for (const gesture of ["touchend", "click", "keydown"]) {
  document.addEventListener(gesture, startAudio, { capture: true, passive: true });
}

document.addEventListener("sound", async ({ detail: name }) => {
  const asked = performance.now();
  const started = startAudio();
  if (!started) return;
  if (name === "turn") navigator.vibrate?.(BUZZ_MS);
  await started;
  if (performance.now() - asked < LATE_MS) play(speakers, SOUNDS[name]);
});
