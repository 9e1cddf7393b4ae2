import type { JSONSchema } from "json-schema-to-typescript";
import type { Scalar } from "../../load/json.js";
import type { Model, RecordType, Shape, TupleType, Variant } from "../../model/model.js";
import { structureOf } from "../../model/references.js";
import { commentLines } from "./comments.js";
import { printType } from "./declarations.js";
import { mappedType } from "./mappings.js";
import { literal, propertyName } from "./syntax.js";

/**
 * Writes shapes as the schemas from which json-schema-to-typescript prints their types. The library would rename and
 * copy what a `$ref` leads to, so a named type is given to it as a `tsType`.
 */
export interface ShapeWriter {
  shape(shape: Shape): Promise<JSONSchema>;
  tuple(tuple: TupleType): Promise<JSONSchema>;
  /** `tag` is that of its union. */
  variant(variant: Variant, tag?: string): Promise<JSONSchema>;
  /** `unknownTag` is the key of the tag, in the record that stands for a union's unknown variants. */
  record(record: RecordType, unknownTag?: string): Promise<JSONSchema>;
  /** The runtime's types that the schemas name. */
  imports: Set<string>;
}

/** How the runtime's `Secret` is imported. A type of the contract keeps that name for itself. */
export function secretImport({ types }: Model): string {
  return types.some(({ name }) => name === "Secret") ? "Secret as ContractSecret" : "Secret";
}

export function createShapeWriter(model: Model, readonly: boolean): ShapeWriter {
  const imports = new Set<string>();
  const secret = secretImport(model);

  function imported(name: string): JSONSchema {
    imports.add(name);
    return { tsType: name };
  }

  async function shape(of: Shape): Promise<JSONSchema> {
    if (of.heldAs === undefined) return jsonShape(of);
    imports.add(secret);
    return { tsType: `${secret.split(" ").at(-1)}<${await printType(await jsonShape(of), readonly)}>` };
  }

  async function jsonShape(of: Shape): Promise<JSONSchema> {
    if (of.mapped !== undefined) return { tsType: mappedType(of.mapped) };
    switch (of.kind) {
      case "any":
        return of.why === "impossible" ? NEVER : imported("JsonValue");
      case "null":
        return { type: "null" };
      case "boolean":
      case "number":
      case "string":
      case "integer":
        if (of.literals !== undefined) return anyOf(of.literals.map((value) => ({ tsType: literal(value) })));
        if (of.kind === "integer" && of.exact) return anyOf([{ type: "number" }, { tsType: "bigint" }]);
        return { type: of.kind };
      case "list": {
        const item = await shape(of.item);
        const items = item.tsType?.startsWith("readonly ") ? { tsType: `(${item.tsType})` } : item;
        return frozen({ type: "array", items });
      }
      case "map": {
        const value = await shape(of.value);
        if (of.key === undefined || of.key.opaque) return { type: "object", additionalProperties: value };
        return {
          tsType: `{ ${readonly ? "readonly " : ""}[Key in ${of.key.name}]?: ${await printType(value, readonly)} }`,
        };
      }
      case "nullable":
        return anyOf([await shape(of.inner), { type: "null" }]);
      case "ref":
        return { tsType: of.type.name };
    }
  }

  /** The library has no option for lists that can't be changed. */
  async function frozen(list: JSONSchema): Promise<JSONSchema> {
    return readonly ? { tsType: `readonly ${await printType(list, readonly)}` } : list;
  }

  /** One alternative for each length, so that an optional item can't be skipped. */
  async function tuple({ items, rest }: TupleType): Promise<JSONSchema> {
    const schemas = await Promise.all(items.map((item) => shape(item.shape)));
    const alternatives = [];
    for (let length = items.filter(({ required }) => required).length; length <= items.length; length++) {
      const end = length === items.length && rest ? { additionalItems: await shape(rest) } : { maxItems: length };
      alternatives.push(await frozen({ type: "array", items: schemas.slice(0, length), minItems: length, ...end }));
    }
    return anyOf(alternatives);
  }

  async function record({ fields, extra }: RecordType, unknownTag?: string): Promise<JSONSchema> {
    const properties: [string, JSONSchema][] = [];
    for (const field of fields) {
      const { key, fixed, notes } = field;
      const isLiteral = fixed !== undefined && field.shape.kind !== "ref";
      const type =
        key === unknownTag
          ? imported("ContractUnknownTag")
          : isLiteral
            ? { tsType: literal(fixed.value) }
            : await shape(field.shape);
      properties.push([key, { ...type, description: commentLines(notes).join("\n") || undefined }]);
    }
    // An index signature that takes anything would also take a misspelt field.
    const isIndexed = extra !== undefined && (extra.kind !== "any" || unknownTag !== undefined);
    return {
      type: "object",
      properties: Object.fromEntries(properties),
      required: fields.filter(({ required }) => required).map(({ key }) => key),
      additionalProperties: (isIndexed || fields.length === 0) && (extra ? await shape(extra) : NEVER),
    };
  }

  async function variant({ shape: held, form, tags }: Variant, tag?: string): Promise<JSONSchema> {
    if (form?.kind === "constant") return { tsType: literal(form.value) };
    const own = await shape(held);
    const only = (key: string, type: string): string =>
      `{ ${readonly ? "readonly " : ""}${propertyName(key)}: ${type} }`;
    if (form?.kind === "keyed") return { tsType: only(form.key, await printType(own, readonly)) };
    // The compiler narrows a union by its tag only if each variant has that as a literal.
    const [key, values] =
      form?.kind === "marked" ? [form.key, [form.value]] : [tag, hasOwnTag(held, tag, tags) ? [] : tags!];
    if (key === undefined || values.length === 0) return own;
    return { tsType: `(${only(key, values.map(literal).join(" | "))} & ${await printType(own, readonly)})` };
  }

  return { shape, variant, tuple, record, imports };
}

/** Whether the type of a variant's record already says that its tag is one of `tags`. */
function hasOwnTag(shape: Shape, tag: string | undefined, tags: Scalar[] | undefined): boolean {
  const record = structureOf(shape);
  const field = record.kind === "record" ? record.fields.find(({ key }) => key === tag) : undefined;
  if (field === undefined || tags === undefined || field.fixed !== undefined) return true;
  const values = structureOf(field.shape);
  if (values.kind === "enum") return field.required && !values.open && values.members.length === tags.length;
  return field.required && "literals" in values && values.literals?.length === tags.length;
}

const NEVER: JSONSchema = { tsType: "never" };

export function anyOf(alternatives: JSONSchema[]): JSONSchema {
  const flat = alternatives.flatMap((alternative) => alternative.anyOf ?? [alternative]);
  return flat.length > 1 ? { anyOf: flat } : (flat[0] ?? NEVER);
}
