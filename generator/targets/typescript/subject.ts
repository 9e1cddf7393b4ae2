import { callRuntime, type Scope } from "./scope.js";
import { isIdentifier, stringLiteral } from "./syntax.js";

/** The current value of a step or a test, as the printed check reaches it. */
export interface Subject {
  code: string;
  /** The code of each key on the way to it from the check's own value. */
  keys: string[];
  /** It is the key of a member, which the compiler knows to be a string. */
  isKey?: true;
}

export const OWN_VALUE: Subject = { code: "value", keys: [] };

// prettier-ignore
const INHERITED = new Set([
  "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__", "__proto__", "constructor",
  "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
]);

export function memberOf(scope: Scope, object: Subject, key: string): Subject {
  const quoted = stringLiteral(key);
  const access = isIdentifier(key) ? `.${key}` : `[${quoted}]`;
  const code = INHERITED.has(key) ? callRuntime(scope, "own", object.code, quoted) : object.code + access;
  return { code, keys: [...object.keys, quoted] };
}

export function depthOf({ keys }: Subject, further = 0): string {
  return keys.length + further === 0 ? "depth" : `depth + ${keys.length + further}`;
}

/** The report for the place that `keys` lead to. */
export function reportAt(scope: Scope, keys: string[]): string {
  return keys.reduce((report, key) => callRuntime(scope, "at", report, key), "report");
}
