// MT19937, the generator of Matsumoto and Nishimura, seeded as Python's `random.Random(n)` seeds it.

const SIZE = 624;
const SHIFT = 397;

/** @param {bigint} seed @returns {() => number} as Python's `random()` */
export function twister(seed) {
  const state = seeded(seed);
  let at = 0;
  function next() {
    const joined = (state[at] & 0x80000000) | (state[(at + 1) % SIZE] & 0x7fffffff);
    state[at] = state[(at + SHIFT) % SIZE] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    let word = state[at];
    at = (at + 1) % SIZE;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }
  return () => ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}

/** @param {bigint} seed is taken 32 bits at a time, the lowest first */
function seeded(seed) {
  const key = [];
  for (let rest = seed; rest; rest >>= 32n) key.push(Number(rest & 0xffffffffn));
  const state = new Uint32Array(SIZE);
  /** @param {number} at @param {number} factor */
  const mixed = (at, factor) => Math.imul(state[at - 1] ^ (state[at - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let at = 1; at < SIZE; at++) state[at] = mixed(at, 1812433253) + at;

  let at = 1;
  /** @param {number} factor @param {number} offset */
  function stir(factor, offset) {
    state[at] = (state[at] ^ mixed(at, factor)) + offset;
    if (++at < SIZE) return;
    state[0] = state[SIZE - 1];
    at = 1;
  }
  for (let n = 0; n < SIZE; n++) stir(1664525, key[n % key.length] + (n % key.length));
  for (let n = 1; n < SIZE; n++) stir(1566083941, -at);
  state[0] = 0x80000000;
  return state;
}
