import type { Random } from "../../generator/samples/random.js";

/** As Latin-1, so that each character is one byte. */
const TOKENS = [
  ...'[]{}:,"\\ \t\n\f\0-+.eE019',
  ...[
    "true",
    "null",
    '"":',
    '"__proto__":',
    "\\u",
    "\\ud83d",
    "\\ude00",
    "\\u0000",
    "\\\\",
    '\\"',
    "e308",
    "e-324",
    "-0",
  ],
  ...["9007199254740993", "18446744073709551615", "9".repeat(308), "[".repeat(126)],
  ...[
    "\x7f",
    "\x80",
    "\xc2",
    "\xc3\xa9",
    "\xed\xa0\x80",
    "\xef\xbb\xbf",
    "\xef\xbf\xbf",
    "\xf0\x9f\x98\x80",
    "\xf4\x90",
    "\xff",
  ],
].map((token) => Buffer.from(token, "latin1"));

/** One of the seeds after a few cuts, insertions and splices, made with no regard for JSON. */
export function fuzzed(random: Random, seeds: Uint8Array[]): Uint8Array {
  let bytes = random.pick(seeds);
  for (let edits = random.pick([1, 1, 1, 2, 4]); edits > 0; edits--) {
    const at = random.between(0, bytes.length);
    const donor = random.pick(seeds);
    const from = random.between(0, donor.length);
    const inserted = random.pick([
      random.pick(TOKENS),
      random.pick(TOKENS),
      Uint8Array.of(random.between(0, 255)),
      donor.subarray(from, from + random.between(0, 12)),
      new Uint8Array(),
    ]);
    bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + random.pick([0, 0, 1, 3]))]);
  }
  return bytes;
}
