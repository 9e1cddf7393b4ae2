import type { JsonObject } from "../../load/json.js";
import type { Definition, Model, Notes, Shape } from "../../model/model.js";
import { noteLines } from "../notes.js";

/**
 * The model's shapes, in the few draft-06 keywords that quicktype reads well. Handing it the author's schemas would
 * make it a second reader of every keyword, and it knows few of the later ones.
 */
export function shapesAsSchema(model: Model): JsonObject {
  const definitions = model.types.map(({ name, notes, definition }) => [
    name,
    definition.kind === "alias" ? schemaOf(definition) : { title: name, ...described(notes), ...schemaOf(definition) },
  ]);
  return { definitions: Object.fromEntries(definitions) };
}

function schemaOf(definition: Definition): JsonObject {
  switch (definition.kind) {
    case "record": {
      const { fields, extra } = definition;
      if (fields.length === 0 && extra !== undefined) return shapeSchema({ kind: "map", value: extra });
      return {
        type: "object",
        properties: Object.fromEntries(
          fields.map(({ key, shape, notes }) => [key, { ...described(notes), ...shapeSchema(shape) }]),
        ),
        required: fields.filter(({ required }) => required).map(({ key }) => key),
        additionalProperties: false,
      };
    }
    case "union":
      return { anyOf: definition.variants.map(({ shape }) => shapeSchema(shape)) };
    case "enum":
      // These languages' enums refuse what they don't know, so an open one stays a plain string.
      if (definition.open || definition.base === "integer") return { type: definition.base };
      return { type: "string", enum: definition.members.map(({ value }) => value) };
    case "tuple": {
      const shapes = [...definition.items.map(({ shape }) => shape), ...(definition.rest ? [definition.rest] : [])];
      return { type: "array", items: shapes.length === 0 ? {} : { anyOf: shapes.map(shapeSchema) } };
    }
    case "wrapper":
      return shapeSchema(definition.shape);
    case "alias":
      return { $ref: `#/definitions/${definition.type.name}` };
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

/** Backslashes, comment marks and triple quotes each end or nest a comment in one of these languages. */
function described(notes: Notes): JsonObject {
  const description = noteLines(notes)
    .join("\n")
    .replaceAll("\\", "\u29f5")
    .replace(/\*(?=\/)|\/(?=\*)|"(?=""|$)/g, "$& ");
  return description === "" ? {} : { description };
}
