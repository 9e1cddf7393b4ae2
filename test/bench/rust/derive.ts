import type { Field, Model, NamedType, Shape, UnionType, Variant } from "../../../generator/model/model.js";
import { jsonShapeOf, withoutAlias } from "../../../generator/model/references.js";
import { type Scope, typeOf } from "../../../generator/targets/rust/shapes.js";
import { stringLiteral } from "../../../generator/targets/rust/syntax.js";

const DERIVE = "#[derive(serde::Serialize, serde::Deserialize)]";
const SCOPE: Scope = { library: (name) => name, own: ({ name }) => `T${name}` };

/**
 * Unchecked serde types as they are written by hand: no extra keys, and `null` read as absent. A tagged union is a
 * `#[serde(tag)]` enum or, when `flat`, one struct with the fields of all its variants, which spares serde a buffer.
 */
export function deriveTypes({ types }: Model, flat: boolean): string {
  const declarations = types.map((type) => declaration(type, flat));
  return ["use std::collections::BTreeMap;", "use serde_json::Value;", ...declarations].join("\n");
}

export const deriveName = SCOPE.own;

function declaration(type: NamedType, flat: boolean): string {
  const { definition } = type;
  const name = deriveName(type);
  switch (definition.kind) {
    case "record":
      return `${DERIVE} pub struct ${name} ${body(definition.fields)}`;
    case "union":
      return `${DERIVE} ${union(name, definition, flat)}`;
    case "enum": {
      if (definition.base === "integer") return `pub type ${name} = i64;`;
      const members = definition.members.map(({ value }, index) => `${rename(String(value))} V${index},`);
      return `${DERIVE} #[derive(PartialEq, Eq, PartialOrd, Ord)] pub enum ${name} { ${members.join(" ")} ${definition.open ? "#[serde(other)] Other" : ""} }`;
    }
    case "tuple":
      return `pub type ${name} = Vec<Value>;`;
    case "wrapper":
      return `${DERIVE} #[serde(transparent)] pub struct ${name}(${typeOf(definition.shape, SCOPE)});`;
    case "alias":
      return `pub type ${name} = ${deriveName(definition.type)};`;
  }
}

function rename(key: string): string {
  return `#[serde(rename = ${stringLiteral(key)})]`;
}

function body(fields: Field[]): string {
  const members = fields.map(({ key, shape, required }, index) => {
    const type = typeOf(shape, SCOPE);
    return `${rename(key)} ${required ? `f${index}: ${type}` : `#[serde(skip_serializing_if = "Option::is_none")] f${index}: Option<${type}>`},`;
  });
  return `{ ${members.join(" ")} }`;
}

function fieldsOf(shape: Shape): Field[] | undefined {
  const definition = shape.kind === "ref" ? withoutAlias(shape.type).definition : undefined;
  return definition?.kind === "record" ? definition.fields : undefined;
}

/** A variant that holds less than its JSON is spelt out with its tag. */
function untagged(variant: Variant): string {
  return variant.form === undefined ? `(${typeOf(variant.shape, SCOPE)})` : body(fieldsOf(jsonShapeOf(variant))!);
}

function union(name: string, { tag, variants }: UnionType, flat: boolean): string {
  if (variants.some(({ form }) => form !== undefined && form.kind !== "marked")) {
    const members = variants.map(({ shape, form }, index) =>
      form!.kind === "constant"
        ? `${rename(form!.value)} V${index},`
        : `${rename(form!.key)} V${index}(${typeOf(shape, SCOPE)}),`,
    );
    return `pub enum ${name} { ${members.join(" ")} }`;
  }
  const known = variants.filter(({ unknown }) => !unknown);
  const taggable = known.every(
    ({ shape, tags }) => fieldsOf(shape) && tags?.every((value) => typeof value === "string"),
  );
  if (tag === undefined || !taggable) {
    return `#[serde(untagged)] pub enum ${name} { ${variants.map((variant, index) => `V${index}${untagged(variant)},`).join(" ")} }`;
  }
  if (flat) {
    const merged = new Map<string, Field>();
    for (const field of known.flatMap((variant) => fieldsOf(jsonShapeOf(variant))!)) {
      const earlier = merged.get(field.key)?.shape ?? field.shape;
      const agreed = typeOf(earlier, SCOPE) === typeOf(field.shape, SCOPE);
      const other: Shape = field.key === tag ? { kind: "string" } : { kind: "any", why: "fallback" };
      merged.set(field.key, { ...field, required: false, shape: agreed ? field.shape : other });
    }
    return `pub struct ${name} ${body([...merged.values()])}`;
  }
  const arms = known.flatMap(({ shape, tags }) =>
    tags!.map((value) => [value, body(fieldsOf(shape)!.filter(({ key }) => key !== tag))] as const),
  );
  const members = arms.map(([value, fields], index) => `${rename(String(value))} V${index} ${fields},`);
  return `#[serde(tag = ${stringLiteral(tag)})] pub enum ${name} { ${members.join(" ")} ${known.length < variants.length ? "#[serde(other)] Other" : ""} }`;
}
