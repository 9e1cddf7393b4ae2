import { expand, selfOf } from "../checks/conjunction.js";
import { strictVersions } from "../checks/keywords/versions.js";
import { type Place, faultAt, within } from "../load/fault.js";
import { compareVersions, listedVersions } from "../load/version.js";
import { type LintRule, headOf, keywordAt } from "./rule.js";

export const closedObject: LintRule = ({ contract, schemas }) =>
  contract.settings.envelope?.policy !== "tolerant"
    ? []
    : schemas.flatMap((schema) =>
        (["additionalProperties", "unevaluatedProperties"] as const)
          .filter((keyword) => schema[keyword]?.never)
          .map((keyword) =>
            faultAt(
              keywordAt(schema, keyword),
              "This object is closed, so under the tolerant policy an older peer refuses every field that it gains.",
              `Remove "${keyword}": false.`,
            ),
          ),
      );

export const sinceOnRequired: LintRule = ({ contract, schemas }) => {
  // Only under `strict` are there no messages older than the first listed version.
  const [first] = strictVersions(contract.settings);
  return schemas.flatMap((schema) => {
    const { parent } = schema;
    if (parent?.keyword !== "properties") return [];
    // Under `strict`, a type's own date holds for each field of that type.
    const since = (first === undefined ? [schema] : expand(schema).all)
      .flatMap((part) => part.since ?? [])
      .sort(compareVersions)
      .at(-1);
    if (since === undefined) return [];
    const holder = selfOf(parent.schema);
    // A field may be required from the first version of a major, or of the type that holds it.
    const isAsOld = (version: string | undefined): boolean =>
      version !== undefined && compareVersions(since, version) <= 0;
    if (since.endsWith(".0") || isAsOld(first) || holder.all.some((outer) => isAsOld(outer.since))) return [];
    const isRequired = [...expand(parent.schema).parts, ...holder.parts].some(({ required }) =>
      required?.includes(String(parent.key)),
    );
    return isRequired
      ? faultAt(
          schema.since === since ? keywordAt(schema, "x-since") : headOf(schema),
          `${JSON.stringify(parent.key)} is required, but a message older than ${since} can't have it.`,
          'Make it optional: remove it from "required".',
        )
      : [];
  });
};

export const unknownVersion: LintRule = ({ contract, schemas }) => {
  const known = listedVersions(contract.settings);
  const fix =
    known.length === 0
      ? 'Give the contract a "version" in contract.json.'
      : `Use one of ${known.join(", ")}, or add it to contract.json.`;
  return schemas
    .flatMap(({ since, values, deprecation, place }): [string | undefined, Place][] => [
      [since, within(place, "x-since")],
      [deprecation?.since, within(place, "x-deprecation", "since")],
      ...[...(values ?? [])].map(([key, note]): [string | undefined, Place] => [
        note.since,
        within(place, "x-values", key, "since"),
      ]),
    ])
    .filter(([version]) => version !== undefined && !known.includes(version))
    .map(([version, place]) => faultAt(place, `The contract has no version ${version}.`, fix));
};
