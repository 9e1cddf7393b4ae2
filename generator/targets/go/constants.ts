import { isObject, type Json } from "../../load/json.js";
import type { Constant } from "../../model/model.js";
import { comment } from "./comments.js";
import { quote } from "./syntax.js";

/** A constant, as `contract.hbs` places it. Go has no constant lists, maps or nil, so those are variables. */
export function constantView({ value, description }: Constant, name: string): { comment: string[]; text: string } {
  const type = typeOf(value);
  const text =
    value === null
      ? `var ${name} any`
      : `${typeof value === "object" ? "var" : "const"} ${name} = ${literal(value, type)}`;
  return { comment: comment({ description }), text };
}

/** A literal with the Go type that parsing gives a free-form value. */
export function freeFormLiteral(value: Json): string {
  if (value === null) return "nil";
  const type = typeOf(value);
  return typeof value === "number" || typeof value === "bigint" ? `${type}(${value})` : literal(value, type);
}

function typeOf(value: Json): string {
  if (value === null) return "any";
  if (typeof value === "object")
    return `${Array.isArray(value) ? "[]" : "map[string]"}${sharedType(Object.values(value))}`;
  if (typeof value === "bigint") return value < 2n ** 63n ? "int64" : "uint64";
  if (typeof value === "number") return Number.isSafeInteger(value) ? "int64" : "float64";
  return typeof value === "string" ? "string" : "bool";
}

function sharedType(values: Json[]): string {
  const types = new Set(values.map(typeOf));
  if (types.size === 1) return [...types][0]!;
  return types.size > 1 && values.every((value) => typeof value === "number") ? "float64" : "any";
}

function literal(value: Json, type: string): string {
  if (type === "any") return freeFormLiteral(value);
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  const inner = sharedType(Object.values(value));
  const entries = isObject(value)
    ? Object.entries(value).map(([key, member]) => `${quote(key)}: ${literal(member, inner)}`)
    : value.map((item) => literal(item, inner));
  return `${type}{${entries.join(", ")}}`;
}
