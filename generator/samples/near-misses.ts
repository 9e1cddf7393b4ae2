import { synthesise } from "../checks/conjunction.js";
import { declaredKeys, memberSchemas, itemSchemas } from "../checks/inference.js";
import { isObject, type Json, type JsonObject } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { statedBy } from "../load/subschemas.js";
import type { Builder } from "./builder.js";
import { MAX_SAMPLE_LENGTH } from "./effort.js";
import { around, limitsOf } from "./numbers.js";
import { extraKey } from "./objects.js";
import { boundsOf } from "./parts.js";
import { replaced, type Subvalue, subvaluesOf } from "./subvalues.js";
import { word } from "./words.js";

/** A change to one value that is likely to break one constraint on it. */
type Change = () => Json | undefined;

/** No list or object is grown past this to break a limit. */
const MAX_GROWTH = 5000;

/** The changes that aim at the subvalue's own keywords. */
export function aimedChanges(builder: Builder, subvalue: Subvalue): Change[] {
  const { random } = builder;
  const { value, parts, path } = subvalue;
  const spot = { name: String(path.at(-1) ?? ""), depth: path.length };
  const changes: Change[] = [];
  for (const part of parts) {
    const { not, oneOf } = part;
    const siblings = synthesise(part, { ...part, not: undefined, oneOf: undefined });
    if (not) changes.push(() => builder.value([siblings, not], spot));
    if (oneOf) changes.push(() => builder.value([siblings, ...random.shuffled(oneOf).slice(0, 2)], spot));
  }
  changes.push(...parts.flatMap(({ rules = [] }) => rules.map(() => () => withOneValueRenewed(builder, subvalue))));
  if (typeof value === "string") changes.push(...stringChanges(builder, parts, value));
  else if (typeof value === "number" || typeof value === "bigint")
    changes.push(...numberChanges(builder, parts, Number(value)));
  else if (Array.isArray(value)) changes.push(...listChanges(builder, subvalue, value));
  else if (isObject(value)) changes.push(...objectChanges(builder, subvalue, value));
  return changes;
}

/** The changes that suit any subvalue: another type, or another valid value, which may break a rule or a condition further up. */
export function generalChanges(builder: Builder, { value, schemas, path }: Subvalue): Change[] {
  const asText = typeof value === "object" ? "" : String(value);
  return [
    () => builder.random.pick<Json>([null, asText, 7, 0.5, true, [], [value], {}]),
    () => builder.value(schemas, { name: String(path.at(-1) ?? ""), depth: path.length }),
  ];
}

/** Each value still suits its own schema, so only a rule between them can fail. */
function withOneValueRenewed(builder: Builder, { value, schemas }: Subvalue): Json | undefined {
  const subvalues = subvaluesOf(value, schemas, builder.holds);
  for (const { path, schemas: own } of builder.random.shuffled(subvalues.slice(1)).slice(0, 12)) {
    const fresh = builder.value(own, { name: String(path.at(-1)), depth: path.length });
    const changed = fresh === undefined ? value : replaced(value, path, fresh);
    if (!schemas.every((schema) => builder.holds(schema, changed))) return changed;
  }
  return undefined;
}

function stringChanges({ random }: Builder, parts: Schema[], text: string): Change[] {
  const points = (): string[] => [...text];
  const { min, max } = boundsOf(parts, "Length");
  const changes: Change[] = [];
  if (min > 0)
    changes.push(() =>
      points()
        .slice(0, min - 1)
        .join(""),
    );
  if (max < MAX_SAMPLE_LENGTH)
    changes.push(() => text + (points().at(-1) ?? "a").repeat(Math.max(0, max + 1 - points().length)));
  if (parts.some((part) => part.pattern ?? part.format ?? part.enum ?? part.const)) {
    changes.push(() => {
      const typo = random.pick(["", " ", "_", "9", "x", "X", "é", "\n", "%"]);
      return points().toSpliced(random.between(0, points().length), random.between(0, 1), typo).join("");
    });
  }
  return changes;
}

function numberChanges({ random }: Builder, parts: Schema[], number: number): Change[] {
  const changes: Change[] = [];
  for (const limit of [...limitsOf(parts, "minimum"), ...limitsOf(parts, "maximum")])
    changes.push(() => random.pick(around(limit)));
  if (parts.some((part) => part.enum ?? part.const !== undefined)) changes.push(() => number + random.pick([1, -1]));
  for (const step of statedBy(parts, "multipleOf")) changes.push(() => number + (step > 1 ? 1 : Number(step) / 2));
  if (parts.some(({ type }) => type?.includes("integer"))) changes.push(() => number + 0.5);
  if (parts.some(({ format }) => format)) changes.push(() => random.pick([-1, 2 ** 8, 2 ** 16, 2 ** 32, 2n ** 63n]));
  return changes;
}

function listChanges(builder: Builder, { parts, path }: Subvalue, items: Json[]): Change[] {
  const { random, holds } = builder;
  const { min, max } = boundsOf(parts, "Items");
  const grown = (length: number): Json[] => {
    const longer = [...items];
    while (longer.length < length) {
      longer.push(builder.value(itemSchemas(parts, longer.length), { name: "", depth: path.length + 1 }) ?? null);
    }
    return longer;
  };
  const changes: Change[] = [];
  if (min > 0) changes.push(() => items.slice(0, min - 1));
  if (max < MAX_GROWTH) changes.push(() => grown(max + 1));
  if (parts.some((part) => part.items?.never ?? part.unevaluatedItems)) changes.push(() => grown(items.length + 1));
  if (items.length > 0 && parts.some((part) => part.uniqueItems ?? part.maxContains))
    changes.push(() => [...items, random.pick(items)]);
  for (const contains of statedBy(parts, "contains"))
    changes.push(() => items.filter((item) => !holds(contains, item)));
  return changes;
}

function objectChanges(builder: Builder, { parts, path }: Subvalue, object: JsonObject): Change[] {
  const { random } = builder;
  const entries = Object.entries(object);
  const { min, max } = boundsOf(parts, "Properties");
  const entry = (key: string): [string, Json] => [
    key,
    builder.value(memberSchemas(parts, key), { name: key, depth: path.length + 1 }) ?? true,
  ];
  const including = (keys: string[]): JsonObject => Object.fromEntries([...entries, ...keys.map(entry)]);
  const excluding = (key: string): JsonObject => Object.fromEntries(entries.filter(([other]) => other !== key));

  const needed = [
    ...statedBy(parts, "required"),
    ...statedBy(parts, "dependentRequired").flatMap((needs) => [...needs.values()]),
  ].flat();
  const changes: Change[] = needed.slice(0, 2).map(() => () => excluding(random.pick(needed)));
  const absent = declaredKeys(parts).filter((key) => !Object.hasOwn(object, key));
  if (absent.length > 0) changes.push(() => including([random.pick(absent)]));
  if (min > 0) changes.push(() => Object.fromEntries(entries.slice(0, min - 1)));
  if (max < MAX_GROWTH) {
    const extras = (): string[] => Array.from({ length: max + 1 }, () => extraKey(builder, parts, max));
    changes.push(() => including([...absent, ...extras()].slice(0, max + 1 - entries.length)));
  }
  if (parts.some((part) => part.additionalProperties ?? part.unevaluatedProperties ?? part.propertyNames)) {
    changes.push(() => including([word(random) + random.pick(["", "", " Key!"])]));
  }
  return changes;
}
