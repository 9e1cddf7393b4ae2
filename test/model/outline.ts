import { compile } from "../../generator/compile.js";
import { contractFromText } from "../../generator/load/index.js";

function shapeText(shape) {
  if (shape.kind === "ref") return (shape.boxed ? "&" : "") + shape.type.name;
  if (shape.kind === "list") return `[${shapeText(shape.item)}]`;
  if (shape.kind === "map") return `{${shape.key?.name ?? "string"}: ${shapeText(shape.value)}}`;
  if (shape.kind === "nullable") return `${shapeText(shape.inner)} | null`;
  return (
    shape.literals?.map((value) => JSON.stringify(value)).join(" | ") ??
    (shape.width === "safe" ? "integer" : (shape.width ?? shape.kind))
  );
}

function variantText({ name, shape, form }) {
  if (form?.kind === "constant") return name;
  const mark = form?.kind === "marked" ? `${form.key}=${form.value} ` : form?.kind === "keyed" ? `${form.key}: ` : "";
  return `${name}(${mark}${shapeText(shape)})`;
}

function definitionText(definition) {
  const rest = (shape) => (shape === undefined ? [] : [`...${shapeText(shape)}`]);
  switch (definition.kind) {
    case "record":
      return `{ ${[...definition.fields.map(({ words, required, shape }) => `${words.join("_")}${required ? "" : "?"}: ${shapeText(shape)}`), ...rest(definition.extra)].join(", ")} }`;
    case "tuple":
      return `(${[...definition.items.map(({ shape, required }) => shapeText(shape) + (required ? "" : "?")), ...rest(definition.rest)].join(", ")})`;
    case "union":
      return `${definition.tag ?? "untagged"}: ${definition.variants.map(variantText).join(" ")}`;
    case "enum":
      return `enum ${definition.members.map(({ name }) => name).join(" ")}${definition.open ? " ..." : ""}`;
    case "alias":
      return `= ${definition.type.name}`;
    default:
      return shapeText(definition.shape);
  }
}

export function outlineOf(model) {
  return Object.fromEntries(model.types.map(({ name, definition }) => [name, definitionText(definition)]));
}

/** The types of a schema whose root is called `T`, each in a line of text. */
export function outline(schema) {
  return outlineOf(compile(contractFromText("t", typeof schema === "string" ? schema : JSON.stringify(schema))));
}

export const closed = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});
export const ref = (name) => ({ $ref: `#/$defs/${name}` });
export const string = { type: "string" };
export const integer = { type: "integer" };
