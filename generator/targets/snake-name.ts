import { digest, ignoreCase, snake } from "../checks/names.js";

/** The name of a check or a matcher in snake case. It is unique in its plan, as the name is whatever the letter case. */
export function snakeName({ name }: { name: string }): string {
  const words = snake(name);
  // Splitting can change a letter, as when it leaves a Greek sigma at the end of a word, and so make two names one.
  return words.replaceAll("_", "") === ignoreCase(name) ? words : `${words}_${digest(name)}`;
}
