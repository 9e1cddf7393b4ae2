import { capitalise, digest } from "../../checks/names.js";

/** The declarations that checks share, by name. Each is what follows the name. */
export type Helpers = Map<string, { keyword: "func" | "var"; text: string }>;

/** Declares a function or a variable once, and gives its name. A digest of its text settles a clash. */
export function helper(helpers: Helpers, keyword: "func" | "var", wanted: string, text: string): string {
  let name = wanted;
  while ((helpers.get(name)?.text ?? text) !== text) name += capitalise(digest(name + text));
  helpers.set(name, { keyword, text });
  return name;
}

export interface Scope {
  /** The node of the current value. */
  value: string;
  helpers: Helpers;
  /** The check or the union that is being printed, for the names of its helpers. */
  owner: string;
}
