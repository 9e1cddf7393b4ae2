import { capitalise, digest } from "../../checks/names.js";
import { block, indented, type Code } from "./syntax.js";

/** Functions that checks share, by name: each is a signature and body without `func` and the name. */
export type Helpers = Map<string, string>;

/** Declares a function once, named after its content, and gives its name. */
export function helper(helpers: Helpers, prefix: string, signature: string, body: Code): string {
  const text = indented(block(signature, body));
  let name = prefix + capitalise(digest(text));
  while ((helpers.get(name) ?? text) !== text) name += capitalise(digest(name + text));
  helpers.set(name, text);
  return name;
}
