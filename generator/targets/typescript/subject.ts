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

/** Whether every object seems to have the key. */
export function isInherited(key: string): boolean {
  return INHERITED.has(key);
}

export function memberOf(scope: Scope, object: Subject, key: string): Subject {
  const quoted = stringLiteral(key);
  const access = isIdentifier(key) ? `.${key}` : `[${quoted}]`;
  const code = isInherited(key) ? callRuntime(scope, "own", object.code, quoted) : object.code + access;
  return { code, keys: [...object.keys, quoted] };
}

/** The subject's place, or one so many levels below it, as a quiet run has it. */
export function depthOf(scope: Scope, { keys }: Subject, further = 0): string {
  const own = callRuntime(scope, "depthOf", "place");
  return keys.length + further === 0 ? own : `${own} + ${keys.length + further}`;
}

/** The place that `keys` lead to. */
export function placeAt(scope: Scope, keys: string[]): string {
  return keys.reduce((place, key) => callRuntime(scope, "at", place, key), "place");
}
