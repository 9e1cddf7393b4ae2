import { capitalise, digest } from "../../checks/names.js";
import { remember } from "../../load/maps.js";

/** The declarations that checks share, by name. */
export type Helpers = Map<string, string>;

/** Declares a function or a variable once, and gives its name. A digest of the text that follows that settles a clash. */
export function helper(helpers: Helpers, keyword: "func" | "var", name: string, text: string): string {
  const declaration = `${keyword} ${name}${text}`;
  if (remember(helpers, name, () => declaration) === declaration) return name;
  return helper(helpers, keyword, name + capitalise(digest(name + text)), text);
}

export interface Scope {
  /** The node of the current value. */
  value: string;
  helpers: Helpers;
  /** The check or the union that is being printed, for the names of its helpers. */
  owner: string;
}
