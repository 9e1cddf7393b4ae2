import { remember } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { sha256 } from "../output/sum.js";
import { childrenOf, labelOf, targetOf } from "../solver/meaning/equivalence.js";

const DEPTH = 12;

const known = new WeakMap<Schema, Map<number, string>>();

/** Unlike an equivalence class, it is the same in every run. It sees `DEPTH` levels of subschemas. */
export function fingerprintOf(schemas: Schema[]): string {
  return String(schemas.map((schema) => down(schema, DEPTH)).sort());
}

function down(start: Schema, depth: number): string {
  const schema = targetOf(start);
  const byDepth = remember(known, schema, () => new Map());
  return remember(byDepth, depth, () =>
    hashOf(labelOf(schema) + childrenOf(schema, (child) => (depth === 0 ? "" : down(child, depth - 1)))),
  );
}

export function hashOf(text: string): string {
  return sha256(text).slice(0, 10);
}
