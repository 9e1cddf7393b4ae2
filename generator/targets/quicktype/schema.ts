import { reachable } from "../../load/graph.js";
import { canonical, type JsonObject } from "../../load/json.js";
import { groupBy } from "../../load/maps.js";
import type { Definition, Field, Model, NamedType, Notes, Shape } from "../../model/model.js";
import { fieldsIn, shapesIn, referredBy } from "../../model/references.js";
import { noteLines } from "../notes.js";

/**
 * The model's shapes, in the few draft-06 keywords that quicktype reads well. Handing it the author's schemas would
 * make it a second reader of every keyword, and it knows few of the later ones.
 */
export function shapesAsSchema(model: Model): JsonObject {
  const definitions = model.types.map((type) => {
    const { name, notes, definition } = type;
    if (definition.kind === "alias") return [name, schemaOf(definition)];
    return [name, { title: name, ...described(notes), ...(holdsItself(type) ? {} : schemaOf(definition)) }];
  });
  return { definitions: Object.fromEntries(definitions) };
}

function schemaOf(definition: Definition): JsonObject {
  switch (definition.kind) {
    case "record": {
      const { fields, extra } = definition;
      if (fields.length === 0 && extra !== undefined) return shapeSchema({ kind: "map", value: extra });
      return merged([fields]);
    }
    case "union":
      return either(partsOf(definition));
    case "enum":
      // These languages' enums refuse what they don't know, so an open one stays a plain string.
      if (definition.open || definition.base === "integer") return { type: definition.base };
      return { type: "string", enum: definition.members.map(({ value }) => value) };
    case "tuple":
      return { type: "array", items: either(partsOf(definition)) };
    case "wrapper":
    case "alias":
      return shapeSchema(partsOf(definition)[0]!);
  }
}

function shapeSchema(shape: Shape): JsonObject {
  switch (shape.kind) {
    case "any":
      return {};
    case "null":
    case "boolean":
    case "integer":
    case "number":
    case "string":
      return { type: shape.kind };
    case "list":
      return { type: "array", items: shapeSchema(shape.item) };
    case "map":
      return { type: "object", additionalProperties: shapeSchema(shape.value) };
    case "nullable":
      return { anyOf: [shapeSchema(shape.inner), { type: "null" }] };
    case "ref":
      return { $ref: `#/definitions/${shape.type.name}` };
  }
}

/** The shapes directly inside a definition, apart from those of a class. */
function partsOf(definition: Definition): Shape[] {
  switch (definition.kind) {
    case "record":
      return definition.fields.length === 0 && definition.extra !== undefined ? [definition.extra] : [];
    case "tuple":
      return [...definition.items.map(({ shape }) => shape), ...(definition.rest ? [definition.rest] : [])];
    default:
      return shapesIn(definition);
  }
}

/** Recursion with no class on the way, as in a list of itself, overflows quicktype's stack. */
function holdsItself(type: NamedType): boolean {
  const held = ({ definition }: NamedType): NamedType[] => referredBy(partsOf(definition));
  return reachable(held(type), held).has(type);
}

/**
 * A union with one member for each JSON type, which is all that quicktype can hold. Its own way of getting there merges
 * every level of every variant, which takes seconds on a real protocol and invents hundreds of classes.
 */
function either(shapes: Shape[]): JsonObject {
  const byKind = groupBy(shapes.flatMap(leavesOf), jsonTypeOf);
  if (byKind.has("any") || byKind.size === 0) return {};
  if (byKind.has("number")) byKind.delete("integer");
  const members = [...byKind].map(([type, ofKind]): JsonObject => {
    const leaves = [...new Map(ofKind.map((leaf) => [canonical(shapeSchema(leaf)), leaf])).values()];
    if (leaves.length === 1) return shapeSchema(leaves[0]!);
    const records = leaves.map((leaf) => (leaf.kind === "ref" ? fieldsIn(leaf.type) : []));
    return records.every((fields) => fields.length > 0) ? merged(records) : { type };
  });
  return members.length === 1 ? members[0]! : { anyOf: members };
}

function leavesOf(shape: Shape): Shape[] {
  if (shape.kind === "nullable") return [...leavesOf(shape.inner), { kind: "null" }];
  if (shape.kind !== "ref" || !["union", "wrapper", "alias"].includes(shape.type.definition.kind)) return [shape];
  return holdsItself(shape.type)
    ? [{ kind: "any", why: "fallback" }]
    : partsOf(shape.type.definition).flatMap(leavesOf);
}

function jsonTypeOf(leaf: Shape): string {
  if (leaf.kind !== "ref") return leaf.kind === "list" ? "array" : leaf.kind === "map" ? "object" : leaf.kind;
  const { definition } = leaf.type;
  if (holdsItself(leaf.type)) return "any";
  return definition.kind === "enum" ? definition.base : definition.kind === "tuple" ? "array" : "object";
}

/** One class for all of `records`. A field on whose type they differ holds any value. */
function merged(records: Field[][]): JsonObject {
  const byKey = groupBy(records.flat(), ({ key }) => key);
  const properties = [...byKey].map(([key, fields]) => {
    const agreed = new Set(fields.map(({ shape }) => canonical(shapeSchema(shape)))).size === 1;
    const { notes, shape } = fields[0]!;
    return [key, { ...(fields.length === 1 && described(notes)), ...(agreed && shapeSchema(shape)) }];
  });
  const required = [...byKey].filter(
    ([, fields]) => fields.filter((field) => field.required).length === records.length,
  );
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    required: required.map(([key]) => key),
    additionalProperties: false,
  };
}

/** Backslashes, comment marks and triple quotes each end or nest a comment in one of these languages. */
function described(notes: Notes): JsonObject {
  const description = noteLines(notes)
    .join("\n")
    .replaceAll("\\", "\u29f5")
    .replace(/\*(?=\/)|\/(?=\*)|"(?=""|$)/g, "$& ");
  return description === "" ? {} : { description };
}
