import { both, type Pair } from "../../generator/compat/sides.js";
import { INTEGER, object, ref, STRING } from "./comparing.js";

/** A schema around some fields. */
type Shape = (fields: object[]) => object;

const keyed = (fields: object[]) => Object.fromEntries(fields.map((field, index) => [`key${index}`, field]));
const tagged = (field: object, index: number) =>
  object({ kind: { const: `kind${index}` }, text: field }, ["kind", "text"]);
const untagged =
  (more: object) =>
  (field: object, index: number): object =>
    object({ id: INTEGER, [`key${index}`]: field }, [`key${index}`], more);
const BRANCHES = {
  tagged,
  "untagged, open": untagged({}),
  "untagged, closed": untagged({ additionalProperties: false }),
};

export const SHAPES: Record<string, Shape> = {
  "optional properties": (fields) => object(keyed(fields)),
  "required properties": (fields) => object(keyed(fields), Object.keys(keyed(fields))),
  "properties of a nested record": (fields) =>
    object({ id: STRING, rows: { type: "array", items: object(keyed(fields)) } }, ["id"]),
  ...Object.fromEntries(
    ["oneOf", "anyOf"].flatMap((keyword) =>
      Object.entries(BRANCHES).map(([name, branch]): [string, Shape] => [
        `${keyword}, ${name}`,
        (fields) => ({ [keyword]: fields.map(branch) }),
      ]),
    ),
  ),
  "oneOf, tagged, by $ref": (fields) => ({
    oneOf: Object.keys(keyed(fields)).map((name) => ref(name)),
    $defs: keyed(fields.map(tagged)),
  }),
};

/** What becomes of every other field. */
export const EDITS = {
  major: { old: { ...STRING, maxLength: 9 }, new: { ...STRING, maxLength: 8 } },
  minor: { old: object({ a: STRING }), new: object({ a: STRING, b: INTEGER }) },
};

export function editionsOf(shape: Shape, edit: Pair<object>, size: number): Pair<object> {
  return both((side) => shape(Array.from({ length: size }, (_, index) => edit[index % 2 === 0 ? "old" : side])));
}
