import { encodeUtf8 } from "./utf8.js";

// FIPS 180-4. Web Crypto only hashes asynchronously, and checks are synchronous.

/** A text that might need more room than this gets a buffer of its own. */
const KEPT_BYTES = 1 << 14;

let kept: ReturnType<typeof prepare> | undefined;

/** Allocating typed arrays takes longer than hashing a short text, so they are kept. */
function prepare() {
  return {
    initial: rootFractions(8, 2n),
    rounds: rootFractions(64, 3n),
    state: new Int32Array(8),
    schedule: new Int32Array(64),
    buffer: new Uint8Array(KEPT_BYTES),
    hex: Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0")),
  };
}

/** The first 32 bits of the fraction of each of the first primes' roots, found with integers to be exact everywhere. */
function rootFractions(count: number, degree: bigint): Int32Array {
  const primes: bigint[] = [];
  for (let candidate = 2n; primes.length < count; candidate++) {
    if (primes.every((prime) => candidate % prime !== 0n)) primes.push(candidate);
  }
  return Int32Array.from(primes, (prime) => {
    let root = 0n;
    for (let bit = 1n << 35n; bit > 0n; bit >>= 1n) if ((root | bit) ** degree <= prime << (32n * degree)) root |= bit;
    return Number(BigInt.asIntN(32, root));
  });
}

function rotate(word: number, bits: number): number {
  return (word >>> bits) | (word << (32 - bits));
}

/** The lower-case hexadecimal SHA-256 of a string's UTF-8. */
export function sha256(text: unknown): string | undefined {
  if (typeof text !== "string") return undefined;
  const { initial, rounds, state, schedule, buffer, hex } = (kept ??= prepare());
  // A UTF-16 unit takes up to 3 bytes, and the padding up to 72.
  const room = 3 * text.length + 72;
  const bytes = room <= KEPT_BYTES ? buffer : new Uint8Array(room);
  const written = encodeUtf8(text, bytes);
  const end = Math.ceil((written + 9) / 64) * 64;
  bytes.fill(0, written, end);
  bytes[written] = 0x80;
  for (let bits = 8 * written, at = end - 1; bits > 0; bits = Math.floor(bits / 256)) bytes[at--] = bits;

  state.set(initial);
  for (let at = 0; at < end;) {
    for (let index = 0; index < 16; index++, at += 4) {
      schedule[index] = (bytes[at]! << 24) | (bytes[at + 1]! << 16) | (bytes[at + 2]! << 8) | bytes[at + 3]!;
    }
    compress(state, schedule, rounds);
  }
  let digest = "";
  for (let index = 0; index < 32; index++) digest += hex[(state[index >> 2]! >>> (24 - 8 * (index & 3))) & 255];
  return digest;
}

function compress(state: Int32Array, schedule: Int32Array, rounds: Int32Array): void {
  for (let index = 16; index < 64; index++) {
    const early = schedule[index - 15]!;
    const late = schedule[index - 2]!;
    const sigma0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
    const sigma1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
    schedule[index] = schedule[index - 16]! + sigma0 + schedule[index - 7]! + sigma1;
  }
  // Destructuring would run an iterator for every block.
  let a = state[0]!;
  let b = state[1]!;
  let c = state[2]!;
  let d = state[3]!;
  let e = state[4]!;
  let f = state[5]!;
  let g = state[6]!;
  let h = state[7]!;
  for (let index = 0; index < 64; index++) {
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const first = (h + sum1 + ((e & f) ^ (~e & g)) + rounds[index]! + schedule[index]!) | 0;
    const second = (sum0 + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  state[0]! += a;
  state[1]! += b;
  state[2]! += c;
  state[3]! += d;
  state[4]! += e;
  state[5]! += f;
  state[6]! += g;
  state[7]! += h;
}
