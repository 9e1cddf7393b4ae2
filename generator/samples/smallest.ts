import { allowedKinds, memberSchemas } from "../checks/inference.js";
import { reversed } from "../load/graph.js";
import { type Json, type Kind, KINDS, canonical, kindOf } from "../load/json.js";
import { type Schema, listedBy } from "../load/schema.js";
import { subschemas } from "../load/subschemas.js";
import { CHARACTERS_PER_VALUE, MAX_EFFORT, MAX_SAMPLE_LENGTH, bulkOf } from "./effort.js";

/** A way to measure JSON. */
export interface Scale {
  of(value: Json): number;
  /** A string of this many characters. */
  text(length: number): number;
  /** What a list or an object adds for each item, and for each key. */
  item: number;
  key(key: string): number;
  /** A list or an object, apart from that. */
  container: number;
}

/** A comma goes with each item, and so one bracket with the container. */
export const BYTES: Scale = {
  of: (value) => Buffer.byteLength(canonical(value)),
  text: (length) => length + 2,
  item: 1,
  key: (key) => key.length + 4,
  container: 1,
};

export const EFFORT: Scale = {
  of: (value) => 1 + bulkOf(value),
  text: (length) => (length > MAX_SAMPLE_LENGTH ? MAX_EFFORT : 0) + 1 + length / CHARACTERS_PER_VALUE,
  item: 0,
  key: () => 0,
  container: 1,
};

/** No value that satisfies all the schemas is smaller than this. It is infinite if there is no such value. */
export type Smallest = (schemas: Schema[], kinds?: readonly Kind[]) => number;

type Sizes = Record<Kind, number>;

/** Sizes stop here, so that a product of huge counts isn't taken for a type without values. */
const VAST = Number.MAX_SAFE_INTEGER;

/** It reads only the keywords that force a value to be large, so the true size may be more. */
export function measureSmallest(schemas: Schema[], scale: Scale): Smallest {
  const endless = byKind(() => Infinity);
  const known = new Map(schemas.map((schema) => [schema, endless]));
  const plainest: Sizes = {
    null: scale.of(null),
    boolean: scale.of(true),
    number: scale.of(0),
    string: scale.text(0),
    array: scale.container,
    object: scale.container,
  };

  // A schema that is made up while sampling isn't known, and asks for nothing.
  const sizeOf = (schema: Schema, kind: Kind): number => (known.get(schema) ?? plainest)[kind];
  const ofAll = (parts: Schema[], kind: Kind): number =>
    parts.reduce((most, part) => Math.max(most, sizeOf(part, kind)), plainest[kind]);
  const ofAny = (branches: Schema[] | undefined, kind: Kind): number =>
    branches?.reduce((least, branch) => Math.min(least, sizeOf(branch, kind)), Infinity) ?? 0;
  const smallest: Smallest = (parts, kinds = KINDS) =>
    kinds.reduce((least, kind) => Math.min(least, ofAll(parts, kind)), Infinity);

  function listSize(schema: Schema): number {
    const { minItems = 0, prefixItems = [], contains, minContains = 1 } = schema;
    const leading = prefixItems.slice(0, minItems);
    const each = (parts: Schema[]): number => scale.item + smallest(parts);
    const rest = times(minItems - leading.length, each(schema.items ? [schema.items] : []));
    const counted = contains ? times(minContains, each([contains])) : 0;
    return scale.container + Math.max(counted, sum(leading.map((item) => each([item]))) + rest);
  }

  function objectSize(schema: Schema): number {
    const { required = [], minProperties = 0, properties, patternProperties, additionalProperties } = schema;
    const own = { ...schema, unevaluatedProperties: undefined };
    const members = required.map((key) => scale.key(key) + smallest(memberSchemas([own], key)));
    if (minProperties <= required.length) return scale.container + sum(members);
    const choices = [...(properties?.values() ?? []), ...(patternProperties?.values() ?? [])];
    const cheapest = choices.reduce(
      (least, choice) => Math.min(least, smallest([choice])),
      smallest(additionalProperties ? [additionalProperties] : []),
    );
    return scale.container + sum(members) + times(minProperties - required.length, scale.key("") + cheapest);
  }

  function ownSize(schema: Schema, kind: Kind): number {
    if (kind === "string") return scale.text(Math.min(schema.minLength ?? 0, VAST));
    if (kind === "array") return listSize(schema);
    return kind === "object" ? objectSize(schema) : plainest[kind];
  }

  function listedSize(schema: Schema, kind: Kind): number {
    const listed = listedBy(schema)?.filter((value) => kindOf(value) === kind);
    return listed?.reduce((least: number, value) => Math.min(least, scale.of(value)), Infinity) ?? 0;
  }

  function measure(schema: Schema): Sizes {
    const { refs = [], allOf = [], anyOf, oneOf, open } = schema;
    const kinds = allowedKinds([schema]);
    return byKind((kind) => {
      if (!kinds.includes(kind)) return Infinity;
      // An open enum or union also takes what it doesn't list.
      const choice = open ? 0 : Math.max(listedSize(schema, kind), ofAny(anyOf, kind), ofAny(oneOf, kind));
      const size = Math.max(ownSize(schema, kind), choice, ofAll(refs, kind), ofAll(allOf, kind));
      return size === Infinity ? size : Math.min(size, VAST);
    });
  }

  // A schema is measured again whenever one of its subschemas turns out to have a smaller value.
  const usersOf = reversed(schemas, subschemas);
  const pending = new Set(schemas.toReversed());
  for (const schema of pending) {
    pending.delete(schema);
    const sizes = measure(schema);
    if (KINDS.every((kind) => sizes[kind] >= sizeOf(schema, kind))) continue;
    known.set(schema, sizes);
    for (const user of usersOf(schema)) pending.add(user);
  }
  return smallest;
}

function byKind(size: (kind: Kind) => number): Sizes {
  return Object.fromEntries(KINDS.map((kind) => [kind, size(kind)])) as Sizes;
}

function times(count: number, size: number): number {
  return count === 0 ? 0 : Math.min(count, VAST) * size;
}

function sum(sizes: number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}
