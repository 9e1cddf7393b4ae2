import type { Json, JsonObject, JsonPath } from "../json.js";

/** What both syntaxes give. `value` means nothing unless `problems` is empty. */
export interface Parsed {
  value: Json;
  offsetOf(path: JsonPath, key: boolean): number;
  problems: Problem[];
}

export interface Problem {
  offset: number;
  message: string;
  fix: string;
}

export const MAX_SOURCE_DEPTH = 256;

export function tooDeep(offset: number): Problem {
  return {
    offset,
    message: `The file is nested more than ${MAX_SOURCE_DEPTH} levels deep.`,
    fix: "Move the inner schemas to $defs, and refer to them with $ref.",
  };
}

export function duplicateKey(offset: number, key: string): Problem {
  return {
    offset,
    message: `The key ${JSON.stringify(key)} appears twice in this object.`,
    fix: "Remove one of the two, or merge them.",
  };
}

export function notFinite(offset: number): Problem {
  return { offset, message: "JSON can't hold this number.", fix: "Use a finite number of at most about 1.8e308." };
}

/** An integer literal under the wire rules: exact over the 64-bit range, and the nearest double beyond it. */
export function integerValue(literal: bigint): number | bigint {
  const rounded = Number(literal);
  return Number.isSafeInteger(rounded) || literal < -(2n ** 63n) || literal >= 2n ** 64n ? rounded : literal;
}

/** Plain assignment would take `__proto__` for the prototype. */
export function setMember(object: JsonObject, key: string, value: Json): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}
