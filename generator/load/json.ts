/** A JSON value under the wire rules: an exact integer outside the safe range is a `bigint`. */
export type Json = Scalar | bigint | Json[] | JsonObject;
export type Scalar = null | boolean | number | string;
export interface JsonObject {
  [key: string]: Json;
}

export const KINDS = ["null", "boolean", "number", "string", "array", "object"] as const;
export type Kind = (typeof KINDS)[number];

export type JsonPath = readonly (string | number)[];

export function kindOf(value: Json): Kind {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return typeof value === "bigint" ? "number" : (typeof value as Kind);
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isScalar(value: Json | undefined): value is Scalar {
  return value === null || typeof value === "boolean" || typeof value === "number" || typeof value === "string";
}

/** The JSON Pointer of a path. */
export function pointerOf(path: JsonPath): string {
  let pointer = "";
  for (const step of path) {
    const text = String(step);
    pointer += `/${/[~/]/.test(text) ? text.replaceAll("~", "~0").replaceAll("/", "~1") : text}`;
  }
  return pointer;
}

/** The steps of a JSON Pointer. */
export function pathOf(pointer: string): string[] {
  const steps = pointer.split("/").slice(1);
  return pointer.includes("~") ? steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")) : steps;
}

export function valueAt(root: Json, path: JsonPath): Json | undefined {
  let value: Json | undefined = root;
  for (const step of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
    if (Array.isArray(value) && step === "length") return undefined;
    value = (value as JsonObject)[step];
  }
  return value;
}

/** The value and all that is inside it, the outer ones first. */
export function valuesIn(root: Json): Json[] {
  const values = [root];
  for (const value of values)
    if (typeof value === "object") for (const inner of Object.values(value ?? {})) values.push(inner);
  return values;
}

/** RFC 8785 text with exact integers. Two values are equal when their texts are. */
export function canonical(value: Json): string {
  return textOf(value, true);
}

/** Like `JSON.stringify`, with bigints as exact digits. */
export function jsonText(value: unknown): string {
  return textOf(value, false);
}

function textOf(value: unknown, sorted: boolean): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${value.map((item) => textOf(item, sorted)).join(",")}]`;
  let text = "";
  for (const key of sorted ? Object.keys(value).sort() : Object.keys(value)) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) text += `${text === "" ? "" : ","}${JSON.stringify(key)}:${textOf(member, sorted)}`;
  }
  return `{${text}}`;
}

/** By UTF-16 code units, as canonical JSON orders keys, and so alike in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** With each exact integer as its nearest double. */
export function withoutBigints(value: Json): Json {
  if (typeof value === "bigint") return Number(value);
  if (Array.isArray(value)) return value.map(withoutBigints);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withoutBigints(member)]));
}
