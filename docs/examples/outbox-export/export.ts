import {
  CURRENT_SCHEMA_VERSION,
  encodeDocument,
  validateDocument,
} from "../../../generated/publishing/typescript/index.js";
import type { Candidate } from "./mapping.js";

export interface Unmapped {
  type: string;
  id: string;
  source: string;
  reason: string;
}

type Exported = Omit<Unmapped, "reason"> & { line: string };

const SECRET_TEXT = /\b(?:token|password|secret|api[_-]?key)\s*[=:]\s*\S|\bBearer\s+[\w.-]{16}|PRIVATE KEY-----/i;

/** Lets the contract judge each candidate. No exported document holds one of `secrets`. */
export function exportDocuments(
  candidates: Candidate[],
  secrets: string[],
): { documents: Exported[]; unmapped: Unmapped[] } {
  const judged = candidates.map((candidate) => judge(candidate, secrets));
  const unmapped = judged.filter((entry) => "reason" in entry);
  const valid = judged.filter((entry) => "line" in entry);

  const byId = new Map(valid.map((entry) => [keyOf(entry), entry]));
  const conflicts = new Set(valid.filter((entry) => byId.get(keyOf(entry))!.line !== entry.line).map(keyOf));
  for (const { type, id, source } of valid.filter((entry) => conflicts.has(keyOf(entry)))) {
    unmapped.push({ type, id, source, reason: "another row gives this ID other content" });
  }
  return { documents: [...byId.values()].filter((entry) => !conflicts.has(keyOf(entry))), unmapped };
}

function keyOf({ type, id }: Exported): string {
  return `${type} ${id}`;
}

function judge(candidate: Candidate, secrets: string[]): Exported | Unmapped {
  if ("reason" in candidate) return candidate;
  const { fields, ...place } = candidate;
  const result = validateDocument({
    type: place.type,
    schema_version: CURRENT_SCHEMA_VERSION,
    id: place.id,
    ...fields,
  });
  if (!result.ok)
    return { ...place, reason: result.error.issues.map(({ path, message }) => `${path} ${message}`).join("; ") };
  const line = encodeDocument(result.value);
  // Redacting would change the payload, so the document is left out whole.
  if (SECRET_TEXT.test(line) || secrets.some((secret) => line.includes(JSON.stringify(secret).slice(1, -1)))) {
    return { ...place, reason: "its text looks secret" };
  }
  return { ...place, line };
}
