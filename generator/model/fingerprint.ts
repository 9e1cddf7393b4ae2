import { hash } from "node:crypto";
import type { Contract } from "../load/contract.js";
import { type Json, canonical } from "../load/json.js";

/** The SHA-256 of what a contract's files say, whatever their names, syntax, layout or key order, and wherever its output goes. */
export function fingerprintOf({ schemas, settings }: Contract): string {
  const { version, history, envelope, constants, formats, maxBytes, migrations, lenient, impliedTypes } = settings;
  const digest = (text: string): string => hash("sha256", text);
  const documents = [...new Set(schemas.map(({ place }) => place.file))]
    .map(({ value }) => digest(canonical(value)))
    .sort();
  const rules = {
    version: version ?? null,
    history,
    envelope: envelope ?? null,
    constants,
    formats,
    maxBytes,
    migrations,
    ...(lenient && { lenient }),
    ...(impliedTypes && { impliedTypes }),
  };
  return digest(canonical({ documents, rules } as unknown as Json));
}
