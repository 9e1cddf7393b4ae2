import { dialectOf } from "./dialect.js";
import { type Fault, faultAt } from "./fault.js";
import { OWN_KEYWORDS } from "./keywords.js";
import { type Schema, writtenKeywords } from "./schema.js";
import { constrains } from "./subschemas.js";

/** Those of a contract's own schemas that are types whether or not anything uses them. */
export function declaredAmong(schemas: Schema[]): Schema[] {
  return schemas.filter((schema) => {
    if (schema.parent !== undefined && schema.parent.keyword !== "$defs") return schema.name !== undefined;
    if (schema.parent !== undefined && isPlaceholder(String(schema.parent.key))) return schema.name !== undefined;
    // What only holds definitions is a namespace, not a type.
    return describesValues(schema) || !(holdsDefinitions(schema) || isForeignRoot(schema));
  });
}

/** A name that a tool made up: zod's `__schema0`, typescript-json-schema's `__type_1`, or `def-0`. */
export function isPlaceholder(name: string): boolean {
  return /^(__schema\d+|__(type|object)([_.]\w+)?|def-\d+)$/.test(name);
}

/** A file that is no schema would pass for one that accepts everything. It may still hold schemas that others refer to. */
export function foreignFileFaults(schemas: Schema[]): Fault[] {
  const targets = new Set(schemas.flatMap(({ refs }) => refs ?? []));
  const entered = new Set([...targets].map(({ place }) => place.file));
  return schemas
    .filter((schema) => isForeignRoot(schema) && (targets.has(schema) || !entered.has(schema.place.file)))
    .map((root) => {
      const [key] = unknownKeysOf(root);
      return faultAt(
        { ...root.place, path: [key!], key: true },
        `This file is not a JSON Schema: ${JSON.stringify(key)} is no keyword, and nothing beside it describes a value.`,
        'Give it a "type", move it out of the contract, or point a "$ref" at a schema inside it. Example documents belong under fixtures/.',
      );
    });
}

function describesValues(schema: Schema): boolean {
  return constrains(schema) || schema.refs !== undefined || schema.allOf !== undefined;
}

function holdsDefinitions(schema: Schema): boolean {
  return "$defs" in writtenKeywords(schema) || "definitions" in writtenKeywords(schema);
}

function isForeignRoot(schema: Schema): boolean {
  if (schema.parent !== undefined || describesValues(schema) || holdsDefinitions(schema)) return false;
  return unknownKeysOf(schema).length > 0;
}

/** Other tools' `x-` keywords count only where there is nothing else. */
function unknownKeysOf(schema: Schema): string[] {
  const keys = Object.keys(writtenKeywords(schema));
  const { keywords } = dialectOf(schema.draft);
  const unknown = keys.filter((key) => !keywords.has(key) && !OWN_KEYWORDS.has(key));
  return unknown.length === keys.length ? unknown : unknown.filter((key) => !key.startsWith("x-"));
}
