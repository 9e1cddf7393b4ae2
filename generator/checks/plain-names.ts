import { isScalar } from "../load/json.js";
import { plainKey } from "../load/subschemas.js";
import type { Conjunction } from "./conjunction.js";
import { itemOf, statedTypesOf, valuesOf } from "./inference.js";
import { capitalise, pascal } from "./names.js";

/** Of a claim to such a name. */
export const PLAIN_RANK = 1;

const LIMITS = [
  ["minLength", "From"],
  ["minimum", "From"],
  ["maxLength", "UpTo"],
  ["maximum", "UpTo"],
] as const;

/** A name for the check of a constant, a plain scalar or a list of those. Many fields share it, so it isn't named after one. */
export function plainNameOf(conjunction: Conjunction): string | undefined {
  const [value, ...others] = valuesOf(conjunction) ?? [];
  if (isScalar(value) && others.length === 0) return `Const${pascal(String(value))}`;
  const [part, ...more] = conjunction.parts;
  const types = statedTypesOf(conjunction);
  if (part === undefined || more.length > 0 || types === undefined) return undefined;
  if (plainKey({ ...part, items: undefined }) === undefined) return undefined;
  if (part.items !== undefined) {
    const item =
      part.items.refs === undefined && types.join() === "array" ? plainNameOf(itemOf(conjunction, 0)) : undefined;
    return item && `ListOf${item}`;
  }
  const limits = LIMITS.map(([keyword, word]) =>
    part[keyword] === undefined ? "" : word + pascal(String(part[keyword]).replace("-", "minus ")),
  );
  return types.map(capitalise).join("Or") + (part.format === undefined ? "" : pascal(part.format)) + limits.join("");
}
