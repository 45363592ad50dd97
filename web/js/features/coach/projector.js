// Moves through a reel: by itself at some speed, or by hand.

/** How long a step stays at normal speed. */
const STEP_MS = 800;
const SPEEDS = [1, 2, 4, 8, 0.5];

export class Projector {
  step = 0;
  speed = SPEEDS[0];
  /** For whoever has borrowed the board, to give it back. */
  beforeChange = () => {};
  #timer = 0;
  #reel;
  #onChange;

  /**
   * @param {import("../../game/reel.js").Reel} reel
   * @param {() => void} onChange
   * @param {AbortSignal} signal stops it
   */
  constructor(reel, onChange, signal) {
    this.#reel = reel;
    this.#onChange = onChange;
    signal.addEventListener("abort", () => clearInterval(this.#timer));
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** Stops at a step, or at the nearest that there is. @param {number} step */
  seek(step) {
    this.step = Math.min(Math.max(0, step), this.#reel.last);
    this.#run(false);
  }

  /** Plays or pauses. At the end, it starts over. */
  toggle() {
    if (!this.playing && this.step === this.#reel.last) this.step = 0;
    this.#run(!this.playing && this.#reel.last > 0);
  }

  nextSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.#run(this.playing);
  }

  /** @param {boolean} on */
  #run(on) {
    this.beforeChange();
    clearInterval(this.#timer);
    const advance = () => (++this.step < this.#reel.last ? this.#onChange() : this.#run(false));
    this.#timer = on ? setInterval(advance, STEP_MS / this.speed) : 0;
    this.#onChange();
  }
}
