// A clock that no change of the device's date can move.

export class Stopwatch {
  #counted;
  /** @type {number | null} */
  #since = null;

  /** @param {number} milliseconds */
  constructor(milliseconds) {
    this.#counted = milliseconds;
  }

  get running() {
    return this.#since !== null;
  }

  set running(running) {
    if (running === this.running) return;
    this.#counted = this.read();
    this.#since = running ? performance.now() : null;
  }

  read() {
    return Math.round(this.#counted + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** It can only rise. @param {number} milliseconds */
  raiseTo(milliseconds) {
    this.#counted += Math.max(0, milliseconds - this.read());
  }
}
