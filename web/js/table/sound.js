// Quiet sounds, made on the spot: filtered noise for cards, sine waves for chimes.

import { settings } from "../player/settings.js";

/** @type {AudioContext | undefined} */
let audio;

/**
 * A volume that starts at `peak` after `delay` seconds and dies away.
 * @param {AudioContext} context
 * @param {number} delay
 * @param {number} length
 * @param {number} peak
 */
function envelope(context, delay, length, peak) {
  const volume = new GainNode(context, { gain: 0 });
  const start = context.currentTime + delay;
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(peak, start + 0.006)
    .exponentialRampToValueAtTime(0.0001, start + length);
  volume.connect(context.destination);
  return volume;
}

/**
 * The brush of a card.
 * @param {AudioContext} context
 * @param {number} delay
 * @param {number} frequency
 */
function flick(context, delay, frequency) {
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  noise
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))
    .connect(envelope(context, delay, 0.09, 0.25));
  noise.start(context.currentTime + delay);
}

/**
 * @param {AudioContext} context
 * @param {number[]} semitones above C5, played in turn
 * @param {{wait?: number, peak?: number}} options
 */
export function chime(context, semitones, { wait = 0.25, peak = 0.07 } = {}) {
  semitones.forEach((semitone, i) => {
    const delay = wait + i * 0.11;
    const tone = new OscillatorNode(context, { frequency: 523.25 * 2 ** (semitone / 12) });
    tone.connect(envelope(context, delay, 0.7, peak));
    tone.start(context.currentTime + delay);
    tone.stop(context.currentTime + delay + 0.7);
  });
}

/** Browsers keep a page silent until it has been touched. @param {(context: AudioContext) => void} sound */
export function makeSound(sound) {
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  sound(audio);
}

/** @param {import("../game/source.js").GameSource} game @param {AbortSignal} signal */
export function playSounds(game, signal) {
  /** @param {(context: AudioContext) => void} sound */
  const play = (sound) => settings.sound && !document.hidden && makeSound(sound);
  /** @param {import("../api/protocol.js").Command} command */
  const cards = ({ type }) =>
    play((context) => {
      for (let i = 0; i < (type === "deal" ? 10 : 1); i++)
        flick(context, i * 0.042, type === "undo" ? 1100 : 1900);
    });

  game.on("sent", cards, signal);
  game.on("refused", () => play((context) => flick(context, 0, 220)), signal);
  game.on(
    "applied",
    ({ command, own, before }) => {
      if (!own) cards(command);
      const { status, home } = game.confirmed;
      if (home.length > before.home.length)
        play((context) => chime(context, status === "won" ? [0, 4, 7, 12, 16, 19, 24] : [0, 4, 7]));
    },
    signal,
  );
}
