// The one owner of the device's copies. Storage holds a journal of changes that all tabs append to,
// and each tab folds it in the same order. A tab's own changes count before they are stored.

import { applyChange, flatten } from "./changes.js";

/**
 * @typedef {import("./changes.js").Change} Change
 * @typedef {import("./copy.js").Copy} Copy
 * @typedef {object} Store
 * @property {(changes: Change[]) => Promise<unknown>} append stores all or none, under rising numbers
 * @property {(after: number) => Promise<[number, Change][]>} read
 * @property {(upTo: number, change: Change) => Promise<unknown>} replace puts one in place of many
 * @typedef {{now(): number, after(milliseconds: number, action: () => void): unknown}} Clock
 */

const RETRY_MS = 5000;

export class Journal {
  /** @type {Copy[]} */
  copies = [];
  /** Storage has refused a change, so closing the tab would lose it. */
  failing = false;
  /** The copies as stored, up to the change numbered `#position`. @type {Copy[]} */
  #stored = [];
  #position = 0;
  #changesRead = 0;
  #isRetryDue = false;
  /** This tab's changes that it has not read back yet. @type {{change: Change, written: boolean}[]} */
  #pending = [];
  #ports;

  /** @param {{store: Store, clock: Clock, playerId(): string | undefined, onChange(): void}} ports */
  constructor(ports) {
    this.#ports = ports;
  }

  /** The current player's copies. */
  own() {
    const playerId = this.#ports.playerId();
    return this.copies.filter(({ you }) => you.player_id === playerId);
  }

  /** @param {string | undefined} key */
  get(key) {
    return this.own().find((copy) => copy.key === key);
  }

  /** The copy of a game, by its id or one that it had before. @param {unknown} id */
  find(id) {
    const own = this.own();
    const had = (/** @type {Copy} */ copy) => copy.formerIds.some((former) => former === id);
    return own.find((copy) => copy.id === id) ?? own.find(had);
  }

  /** Applies a change at once. @param {Change} change @returns {Promise<unknown>} the attempt to store it */
  record(change) {
    const entry = { change, written: false };
    this.#pending.push(entry);
    this.copies = applyChange(this.copies, change);
    const written = this.#isRetryDue ? Promise.resolve() : this.#write([entry]);
    this.#ports.onChange();
    return written;
  }

  /** @param {Copy} copy */
  add(copy) {
    return this.record({ type: "add", copy: flatten(copy) });
  }

  /** @param {Copy} copy @param {Partial<Copy>} fields */
  update({ key }, fields) {
    return this.record({ type: "update", key, fields });
  }

  /** Takes in what any tab has stored since the last look. */
  async refresh() {
    const firstUnwritten = this.#pending.findIndex(({ written }) => !written);
    const settled = new Set(this.#pending.slice(0, firstUnwritten < 0 ? Infinity : firstUnwritten));
    const changes = await this.#ports.store.read(this.#position).catch(() => null);
    if (!changes) return;
    for (const [position, change] of changes.filter(([number]) => number > this.#position)) {
      this.#stored = applyChange(this.#stored, change);
      this.#position = position;
      this.#changesRead += 1;
    }
    this.#pending = this.#pending.filter((entry) => !settled.has(entry));
    this.copies = this.#pending.map(({ change }) => change).reduce(applyChange, this.#stored);
    this.#ports.onChange();
  }

  /** One change that stands for all the stored ones. @returns {Change} */
  summary() {
    return { type: "all", copies: this.#stored.map(flatten) };
  }

  /** Replaces the stored changes with their summary, if there are more than `limit`. */
  async compact(limit = 0) {
    if (this.#changesRead <= limit) return;
    this.#changesRead = 0;
    await this.#ports.store.replace(this.#position, this.summary()).catch(() => {});
  }

  /** @param {{change: Change, written: boolean}[]} entries */
  async #write(entries) {
    try {
      await this.#ports.store.append(entries.map(({ change }) => change));
      for (const entry of entries) entry.written = true;
      this.failing = this.#isRetryDue;
      await this.refresh();
    } catch {
      if (!this.#isRetryDue) this.#ports.clock.after(RETRY_MS, () => this.#retry());
      this.failing = this.#isRetryDue = true;
      this.#ports.onChange();
    }
  }

  /** A later change may depend on the one that failed, so all are written again in their order. */
  #retry() {
    this.#isRetryDue = false;
    this.#write([...this.#pending]);
  }
}
