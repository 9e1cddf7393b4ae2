import type { Contract } from "../load/contract.js";
import { type Fault, faultAt, keyAt } from "../load/fault.js";
import { type Schema, listedBy, noteKeyOf } from "../load/schema.js";
import { didYouMean } from "../load/suggest.js";
import { groupsOf, selfOf } from "./conjunction.js";
import { groupTagging } from "./tags.js";

/** Tercet's keywords where they could have no effect, which would otherwise go unnoticed. */
export function misplacedMarks({ schemas }: Contract): Fault[] {
  return schemas
    .filter(({ open, values }) => open || values)
    .flatMap((schema) => [...openFaults(schema), ...valueNoteFaults(schema)]);
}

function openFaults(schema: Schema): Fault[] {
  if (!schema.open || schema.isAmended || listedBy(schema) !== undefined) return [];
  const groups = groupsOf(schema);
  if (groups.length > 0 && groups.every((group) => groupTagging(group, selfOf(schema)) !== undefined)) return [];
  return [
    faultAt(
      keyAt(schema.place, "x-open"),
      '"x-open" needs an enum or a tagged union beside it.',
      'Put it next to the "enum", or next to a "oneOf" whose branches all require one property with a "const" of their own.',
    ),
  ];
}

function valueNoteFaults(schema: Schema): Fault[] {
  if (schema.values === undefined) return [];
  const members = (listedBy(schema) ?? schema.suggested ?? []).map(noteKeyOf);
  return [...schema.values.keys()]
    .filter((key) => !members.includes(key))
    .map((key) =>
      faultAt(
        keyAt(schema.place, "x-values", key),
        `${JSON.stringify(key)} is not a member of the enum beside it.`,
        didYouMean(key, members, 'Add it to "enum", or remove this entry.'),
      ),
    );
}
