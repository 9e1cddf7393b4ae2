import { synthesise } from "../checks/conjunction.js";
import { declaredKeys, memberSchemas, itemSchemas } from "../checks/inference.js";
import { isObject, type Json, type JsonObject, type JsonPath } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { statedBy, boundsOf } from "../load/subschemas.js";
import type { Builder, Spot } from "./builder.js";
import { MAX_SAMPLE_LENGTH } from "./effort.js";
import { around, limitsOf } from "./numbers.js";
import { extraKey } from "./objects.js";
import { replaced, type Subvalue, subvaluesOf } from "./subvalues.js";
import { word } from "./words.js";

/** A change to one value that is likely to break one constraint on it. */
type Change = () => Json | undefined;

/** No list or object is grown past this to break a limit. */
const MAX_GROWTH = 5000;

function spotAt(path: JsonPath): Spot {
  return { name: String(path.at(-1) ?? ""), depth: path.length };
}

/** The changes that aim at the subvalue's own keywords. */
export function* aimedChanges(builder: Builder, subvalue: Subvalue): Generator<Change> {
  const { value, parts, path } = subvalue;
  for (const part of parts) {
    const { not, oneOf } = part;
    const siblings = synthesise(part, { ...part, not: undefined, oneOf: undefined });
    if (not) yield () => builder.value([siblings, not], spotAt(path));
    if (oneOf) yield () => builder.value([siblings, ...builder.random.shuffled(oneOf).slice(0, 2)], spotAt(path));
  }
  for (const _rule of statedBy(parts, "rules").flat()) yield () => withOneValueRenewed(builder, subvalue);
  if (typeof value === "string") yield* stringChanges(builder, parts, value);
  else if (typeof value === "number" || typeof value === "bigint") yield* numberChanges(builder, parts, Number(value));
  else if (Array.isArray(value)) yield* listChanges(builder, subvalue, value);
  else if (isObject(value)) yield* objectChanges(builder, subvalue, value);
}

/** The changes that suit any subvalue: another type, or another valid value, which may break a rule or a condition further up. */
export function generalChanges(builder: Builder, { value, schemas, path }: Subvalue): Change[] {
  const asText = typeof value === "object" ? "" : String(value);
  return [
    () => builder.random.pick<Json>([null, asText, 7, 0.5, true, [], [value], {}]),
    () => builder.value(schemas, spotAt(path)),
  ];
}

/** Each value still suits its own schema, so only a rule between them can fail. */
function withOneValueRenewed(builder: Builder, { value, schemas }: Subvalue): Json | undefined {
  const subvalues = subvaluesOf(value, schemas, builder.holds);
  for (const { path, schemas: own } of builder.random.shuffled(subvalues.slice(1)).slice(0, 12)) {
    const fresh = builder.value(own, spotAt(path));
    const changed = fresh === undefined ? value : replaced(value, path, fresh);
    if (!schemas.every((schema) => builder.holds(schema, changed))) return changed;
  }
  return undefined;
}

function* stringChanges({ random }: Builder, parts: Schema[], text: string): Generator<Change> {
  const points = (): string[] => [...text];
  const { min, max } = boundsOf(parts, "Length");
  if (min > 0) yield () => [...text].slice(0, min - 1).join("");
  if (max < MAX_SAMPLE_LENGTH)
    yield () => text + (points().at(-1) ?? "a").repeat(Math.max(0, max + 1 - points().length));
  if (parts.some((part) => part.pattern ?? part.format ?? part.enum ?? part.const)) {
    yield () => {
      const typo = random.pick(["", " ", "_", "9", "x", "X", "é", "\n", "%"]);
      return points().toSpliced(random.between(0, points().length), random.between(0, 1), typo).join("");
    };
  }
}

function* numberChanges({ random }: Builder, parts: Schema[], number: number): Generator<Change> {
  const limits = [...limitsOf(parts, "minimum"), ...limitsOf(parts, "maximum")];
  for (const limit of limits) yield () => random.pick(around(limit));
  if (parts.some((part) => part.enum ?? part.const !== undefined)) yield () => number + random.pick([1, -1]);
  for (const step of statedBy(parts, "multipleOf")) yield () => number + (step > 1 ? 1 : Number(step) / 2);
  if (parts.some(({ type }) => type?.includes("integer"))) yield () => number + 0.5;
  if (parts.some(({ format }) => format)) yield () => random.pick([-1, 2 ** 8, 2 ** 16, 2 ** 32, 2n ** 63n]);
}

function* listChanges(builder: Builder, { parts, path }: Subvalue, items: Json[]): Generator<Change> {
  const { random, holds } = builder;
  const { min, max } = boundsOf(parts, "Items");
  const grown = (length: number): Json[] => {
    const longer = [...items];
    while (longer.length < length) {
      longer.push(builder.value(itemSchemas(parts, longer.length), { name: "", depth: path.length + 1 }) ?? null);
    }
    return longer;
  };
  if (min > 0) yield () => items.slice(0, min - 1);
  if (max < MAX_GROWTH) yield () => grown(max + 1);
  if (parts.some((part) => part.items?.never ?? part.unevaluatedItems)) yield () => grown(items.length + 1);
  if (items.length > 0 && parts.some((part) => part.uniqueItems ?? part.maxContains))
    yield () => [...items, random.pick(items)];
  for (const contains of statedBy(parts, "contains")) yield () => items.filter((item) => !holds(contains, item));
}

function* objectChanges(builder: Builder, { parts, path }: Subvalue, object: JsonObject): Generator<Change> {
  const { random } = builder;
  const entries = Object.entries(object);
  const { min, max } = boundsOf(parts, "Properties");
  const valueFor = (key: string): Json => builder.value(memberSchemas(parts, key), spotAt([...path, key])) ?? true;
  const including = (keys: string[]): JsonObject =>
    Object.fromEntries([...entries, ...keys.map((key) => [key, valueFor(key)])]);
  const excluding = (key: string): JsonObject => Object.fromEntries(entries.filter(([other]) => other !== key));

  const dependents = statedBy(parts, "dependentRequired").flatMap((needs) => [...needs.values()]);
  const needed = [...statedBy(parts, "required"), ...dependents].flat();
  // A second such change makes a missing key a likelier fault.
  for (const _key of needed.slice(0, 2)) yield () => excluding(random.pick(needed));
  const absent = declaredKeys(parts).filter((key) => !Object.hasOwn(object, key));
  if (absent.length > 0) yield () => including([random.pick(absent)]);
  if (min > 0) yield () => Object.fromEntries(entries.slice(0, min - 1));
  if (max < MAX_GROWTH) {
    const extras = (): string[] => Array.from({ length: max + 1 }, () => extraKey(builder, parts, max));
    yield () => including([...absent, ...extras()].slice(0, max + 1 - entries.length));
  }
  if (parts.some((part) => part.additionalProperties ?? part.unevaluatedProperties ?? part.propertyNames))
    yield () => including([word(random) + random.pick(["", "", " Key!"])]);
}
