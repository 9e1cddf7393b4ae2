import type { Json } from "../load/json.js";
import { namesSecret } from "./keys.js";

/** The strings that stand at or below a key that names a credential. */
export function secretsIn(samples: Json[]): Set<string> {
  const secrets = new Set<string>();
  const visit = (value: Json, isSecret: boolean): void => {
    if (typeof value === "string" && isSecret) secrets.add(value);
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Object.entries(value)) visit(member, isSecret || namesSecret(key));
  };
  visit(samples, false);
  return secrets;
}
