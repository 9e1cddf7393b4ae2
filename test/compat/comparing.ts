import { compareEditions } from "../../generator/compat/compare.js";
import { editionOf, type Edition } from "../../generator/compat/edition.js";
import type { ContractReport } from "../../generator/compat/report.js";
import type { Settings } from "../../generator/load/contract.js";
import { contractFromText } from "../../generator/load/index.js";
import { jsonText, type Json } from "../../generator/load/json.js";

/** A contract of one schema, whose root is the type `Subject`. */
export function edition(schema: unknown, settings: Partial<Settings> = {}): Edition {
  return editionOf(contractFromText("Subject", jsonText(schema), { settings }));
}

export function accepts({ model, evaluator }: Edition, value: Json): boolean {
  return evaluator().parse(model.root!, jsonText(value)).ok;
}

export function compare(old: unknown, next: unknown, literal = false): ContractReport {
  return compareEditions({ old: edition(old), new: edition(next) }, { literal });
}

/** Each change as `verdict Type/path kind`. */
export function outline({ changes }: ContractReport): string[] {
  return changes.map(({ verdict, type, path, id }) => `${verdict} ${type}${path} ${id.replace(/-[0-9a-f]+$/, "")}`);
}

export function object(properties: Record<string, unknown>, required: string[] = [], more: object = {}): object {
  return { type: "object", properties, required, ...more };
}

export function tagged(tag: string, more: Record<string, unknown> = {}): object {
  return object({ kind: { const: tag }, ...more }, ["kind"]);
}

export const STRING = { type: "string" };
export const INTEGER = { type: "integer" };

export function ref(name: string, more: object = {}): object {
  return { $ref: `#/$defs/${name}`, ...more };
}
