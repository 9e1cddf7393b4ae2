import { defineEntry, encode } from "./entry.js";
import { holding, type Holding } from "./held.js";
import { isJson } from "./kinds.js";
import type { Limits } from "./limits.js";
import { SECRET } from "./secret.js";

/** The canonical text of any JSON value, in which a `Secret` stands for what it holds. Throws `ContractError`. */
export function encodeAny(limits: Limits, value: unknown): string {
  const held: Holding = holding(() => ({ as: SECRET, others: held, rest: held }));
  return encode(defineEntry(limits, isJson, { held }), value);
}
