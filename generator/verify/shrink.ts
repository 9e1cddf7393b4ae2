import { parseTree, type Node } from "jsonc-parser";
import { readJson } from "../evaluate/index.js";

const MAX_ROUNDS = 40;
const CANDIDATES_PER_ROUND = 200;
const BYTES_PER_ROUND = 8 << 20;
const MAX_BYTES_IN_ALL = 32 << 20;

/** From where to where, and what to put there. */
type Cut = [start: number, end: number, replacement?: string];

/**
 * A smaller input that has the same problem, or the input itself. `firstFailing` gives the index of the first candidate
 * that has it, or -1. Cuts are made in the bytes, so that duplicate keys and the spelling of numbers survive.
 */
export async function shrink(
  input: Uint8Array,
  firstFailing: (candidates: Uint8Array[]) => Promise<number>,
): Promise<Uint8Array> {
  let best: Buffer = Buffer.from(input);
  let cuts = cutsOf(best);
  let spent = 0;
  for (let round = 0; round < MAX_ROUNDS && cuts.length > 0 && spent < MAX_BYTES_IN_ALL; round++) {
    const count = Math.min(CANDIDATES_PER_ROUND, Math.ceil(BYTES_PER_ROUND / best.length));
    const candidates = cuts
      .splice(0, count)
      .map(([start, end, text = ""]) =>
        Buffer.concat([best.subarray(0, start), Buffer.from(text), best.subarray(end)]),
      );
    spent += candidates.reduce((sum, { length }) => sum + length, 0);
    const smaller = candidates[await firstFailing(candidates)];
    if (smaller === undefined) continue;
    best = smaller;
    cuts = cutsOf(best);
  }
  return best;
}

/** The largest savings first. */
function cutsOf(input: Buffer): Cut[] {
  // Latin-1 makes offsets in the text offsets in the bytes.
  const tree = readJson(input, Infinity).ok ? parseTree(input.toString("latin1")) : undefined;
  const cuts = tree === undefined ? runsOf(input.length) : [...valueCuts(tree)];
  const saving = ([start, end, text = ""]: Cut): number => end - start - text.length;
  return cuts.filter((cut) => saving(cut) > 0).sort((a, b) => saving(b) - saving(a));
}

function* valueCuts(node: Node): Generator<Cut> {
  const end = ({ offset, length }: Node): number => offset + length;
  const children = node.children ?? [];
  if (node.type === "string") {
    for (const [from, to] of runsOf(node.length - 2, 16)) yield [node.offset + 1 + from, node.offset + 1 + to];
  }
  if (node.type !== "property") {
    yield [node.offset, end(node), "0"];
    for (const [from, to] of runsOf(children.length)) {
      // Each run goes with the comma after it, or the last one with the comma before it.
      if (to < children.length) yield [children[from]!.offset, children[to]!.offset];
      else yield [from === 0 ? node.offset + 1 : end(children[from - 1]!), end(node) - 1];
    }
  }
  for (const child of node.type === "property" ? children.slice(1) : children) yield* valueCuts(child);
}

/** The whole of a range, its halves, its quarters and so on. */
function runsOf(length: number, maxParts = 256): Cut[] {
  const runs: Cut[] = [];
  for (let size = length; size >= 1 && length / size <= maxParts; size >>= 1) {
    for (let start = 0; start < length; start += size) runs.push([start, Math.min(length, start + size)]);
  }
  return runs;
}
