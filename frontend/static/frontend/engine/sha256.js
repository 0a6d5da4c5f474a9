/** SHA-256 (FIPS 180-4) of ASCII text. Browsers have their own only over HTTPS. */

const PRIMES = Array.from({ length: 310 }, (_, at) => at + 2).filter((number, _, all) =>
  all.every((factor) => factor >= number || number % factor),
);

/** The first 32 bits of a root's fraction, in whole numbers, which every browser computes alike.
 * @param {number} prime @param {bigint} degree */
function fractionOfRoot(prime, degree) {
  const target = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= target) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const START = PRIMES.slice(0, 8).map((prime) => fractionOfRoot(prime, 2n));
const ROUNDS = PRIMES.map((prime) => fractionOfRoot(prime, 3n));

/** @param {number} word @param {number} bits */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {string} text @returns {string} In hex. */
export function sha256(text) {
  const padded = new Int32Array((((text.length + 8) >> 6) + 1) * 16);
  [...text, "\x80"].forEach((letter, at) => {
    padded[at >> 2] |= letter.charCodeAt(0) << (24 - 8 * (at % 4));
  });
  padded[padded.length - 1] = text.length * 8;
  let state = START;
  for (let at = 0; at < padded.length; at += 16) state = mix(state, padded.subarray(at, at + 16));
  return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** @param {number[]} state @param {Int32Array} block */
function mix(state, block) {
  const words = new Int32Array(64);
  words.set(block);
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    const mixed =
      (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) +
      (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
    words[at] = words[at - 16] + words[at - 7] + mixed;
  }
  const end = ROUNDS.reduce(([a, b, c, d, e, f, g, h], constant, at) => {
    const first =
      h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + constant + words[at];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return end.map((word, at) => (word + state[at]) | 0);
}
