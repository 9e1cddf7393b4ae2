import { expand, selfOf } from "../checks/conjunction.js";
import { strictVersions } from "../checks/keywords/versions.js";
import { faultAt, within, keyAt } from "../load/fault.js";
import type { JsonPath } from "../load/json.js";
import { statedBy } from "../load/subschemas.js";
import { compareVersions, listedVersions } from "../load/version.js";
import type { Findings, Subject } from "./rule.js";

export function* closedObject({ contract, schemas }: Subject): Findings {
  if (contract.settings.envelope?.policy !== "tolerant") return;
  const message =
    "This object is closed, so under the tolerant policy an older peer refuses every field that it gains.";
  for (const schema of schemas) {
    for (const keyword of ["additionalProperties", "unevaluatedProperties"] as const)
      if (schema[keyword]?.never) yield faultAt(keyAt(schema.place, keyword), message, `Remove "${keyword}": false.`);
  }
}

export function* sinceOnRequired({ contract, schemas }: Subject): Findings {
  // Only under `strict` are there no messages older than the first listed version.
  const [first] = strictVersions(contract.settings);
  for (const schema of schemas) {
    const { parent } = schema;
    if (parent?.keyword !== "properties") continue;
    // Under `strict`, a type's own date holds for each field of that type.
    const dates = statedBy(first === undefined ? [schema] : expand(schema).all, "since");
    const since = dates.sort(compareVersions).at(-1);
    if (since === undefined) continue;
    const holder = selfOf(parent.schema);
    // A field may be required from the first version of a major, or of the type that holds it.
    const isAsOld = (version: string | undefined): boolean =>
      version !== undefined && compareVersions(since, version) <= 0;
    if (since.endsWith(".0") || isAsOld(first) || holder.all.some((outer) => isAsOld(outer.since))) continue;
    if (!holder.parts.some(({ required }) => required?.includes(String(parent.key)))) continue;
    const place = schema.since === since ? keyAt(schema.place, "x-since") : keyAt(schema.place);
    const message = `${JSON.stringify(parent.key)} is required, but a message older than ${since} can't have it.`;
    yield faultAt(place, message, 'Make it optional: remove it from "required".');
  }
}

export function* unknownVersion({ contract, schemas }: Subject): Findings {
  const known = listedVersions(contract.settings);
  const fix =
    known.length === 0
      ? 'Give the contract a "version" in contract.json.'
      : `Use one of ${known.join(", ")}, or add it to contract.json.`;
  for (const { since, values = [], deprecation, place } of schemas) {
    const dates: [version: string | undefined, path: JsonPath][] = [
      [since, ["x-since"]],
      [deprecation?.since, ["x-deprecation", "since"]],
    ];
    for (const [key, note] of values) dates.push([note.since, ["x-values", key, "since"]]);
    for (const [version, path] of dates) {
      if (version === undefined || known.includes(version)) continue;
      yield faultAt(within(place, ...path), `The contract has no version ${version}.`, fix);
    }
  }
}
