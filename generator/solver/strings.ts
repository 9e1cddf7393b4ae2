import { isMatch, machineOf, machineOfTexts, productOf, type Demand, type Machine } from "./machine.js";
import type { Matches } from "./term.js";
import { excludedValues, found, NONE, sizeRange, UNKNOWN, type Answer, type Spend, type Theory } from "./theory.js";

const MAX_LENGTH = 1 << 24;
/** How many texts are tried on the patterns that have no automaton. */
const GUESSES = 24;

export const findString: Theory = (literals, { spend }) => {
  const { min, max } = sizeRange(literals);
  if (min > max) return NONE;
  const demands: Demand[] = [];
  const irregular: { atom: Matches; holds: boolean }[] = [];
  for (const { atom, holds } of literals) {
    if (atom.op !== "matches") continue;
    const machine = machineOf(atom);
    if (machine === undefined) irregular.push({ atom, holds });
    else demands.push({ machine, accepts: holds });
  }

  const excluded = [...excludedValues(literals).values()] as string[];
  spend(excluded.reduce((sum, text) => sum + 4 * text.length, 0));
  for (let guess = 0; guess < GUESSES; guess++) {
    const product = productOf([...demands, { machine: machineOfTexts(excluded), accepts: false }], spend);
    const answer = shortestText(product, Math.min(max, min + (guess >> 2)), max, spend);
    if (answer.kind !== "value") return guess === 0 ? answer : UNKNOWN;
    const text = answer.value as string;
    if (irregular.every(({ atom, holds }) => isMatch(atom, text) === holds)) return answer;
    excluded.push(text);
  }
  return UNKNOWN;
};

function shortestText(product: Machine, min: number, max: number, spend: Spend): Answer {
  // Layer n marks the states that are exactly n code points from accepting. Layers repeat, so a long limit costs little.
  const layers: boolean[][] = [];
  const seen = new Map<string, number>();
  let layer = product.accepting;
  let repeatsFrom: number | undefined;
  while (layers.length <= max) {
    const key = layer.map(Number).join("");
    repeatsFrom = seen.get(key);
    if (repeatsFrom !== undefined) break;
    seen.set(key, layers.push(layer) - 1);
    if (layer[0] && layers.length > min) break;
    spend(1 + (layer.length >> 3));
    const previous = layer;
    layer = product.edges.map((edges) => edges.some(({ to }) => previous[to]));
  }
  const layerAt = (length: number): boolean[] | undefined =>
    repeatsFrom === undefined || length < layers.length
      ? layers[length]
      : layers[repeatsFrom + ((length - repeatsFrom) % (layers.length - repeatsFrom))];

  const extra = layers.findIndex((_, more) => min + more <= max && layerAt(min + more)?.[0]);
  if (extra === -1) return NONE;
  if (min + extra > MAX_LENGTH) return UNKNOWN;
  spend(min >> 4);
  const text: string[] = [];
  let state = 0;
  for (let left = min + extra - 1; left >= 0; left--) {
    const onTrack = layerAt(left)!;
    const edge = product.edges[state]!.find(({ to }) => onTrack[to])!;
    text.push(String.fromCodePoint(edge.first));
    state = edge.to;
  }
  return found(text.join(""));
}
