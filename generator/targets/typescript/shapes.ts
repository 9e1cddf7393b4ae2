import { compile, type JSONSchema } from "json-schema-to-typescript";
import type { Model, Shape, TupleType } from "../../model/model.js";
import { literal } from "./syntax.js";

/**
 * Turns shapes into type expressions with json-schema-to-typescript. The library rewrites names and keys and copies
 * references, so it sees one level at a time: what is inside comes as a `tsType`, and keys as placeholders.
 */
export interface TypePrinter {
  shape(shape: Shape): Promise<string>;
  tuple(tuple: TupleType): Promise<string>;
  /** The index signature for `extra`, widened to cover the members as the compiler demands. */
  indexSignature(members: Member[], extra: string): Promise<string>;
  /** The runtime's types that the expressions use. */
  imports: Set<string>;
}

export interface Member {
  type: string;
  required: boolean;
}

/** Stands for the items of any list, so that one call of the library serves them all. */
const ITEM = "Item";

const OPTIONS = { bannerComment: "", format: false, additionalProperties: false };

/** How the runtime's `Secret` is imported. A type of the contract keeps that name for itself. */
export function secretImport({ types }: Model): string {
  return types.some(({ name }) => name === "Secret") ? "Secret as ContractSecret" : "Secret";
}

export function createTypePrinter(model: Model, readonly: boolean): TypePrinter {
  const imports = new Set<string>();
  const secret = secretImport(model);
  const modifier = readonly ? "readonly " : "";
  const printed = new Map<string, Promise<string>>();

  /** What follows the name in the library's declaration. */
  function declare(schema: JSONSchema): Promise<string> {
    const key = JSON.stringify(schema);
    let text = printed.get(key);
    if (text === undefined) {
      text = compile(schema, "T", OPTIONS).then((output) => output.replace(/^[^]*?export \w+ T (?:= )?/, "").trim());
      printed.set(key, text);
    }
    return text;
  }

  async function operand(inner: Shape): Promise<string> {
    const text = await shape(inner);
    return isCompound(text) ? `(${text})` : text;
  }

  async function indexSignature(known: Member[], extra: string): Promise<string> {
    const text = await declare({
      type: "object",
      properties: Object.fromEntries(known.map(({ type }, index) => [`p${index}`, { tsType: type }])),
      required: known.flatMap(({ required }, index) => (required ? [`p${index}`] : [])),
      additionalProperties: { tsType: extra },
    });
    return modifier + text.split("\n").at(-2)!.replace("[k: string]", "[key: string]");
  }

  async function shape(of: Shape): Promise<string> {
    if (of.heldAs === undefined) return jsonShape(of);
    imports.add(secret);
    return `${secret.split(" ").at(-1)}<${await jsonShape(of)}>`;
  }

  async function jsonShape(of: Shape): Promise<string> {
    switch (of.kind) {
      case "any":
        if (of.why === "impossible") return "never";
        imports.add("JsonValue");
        return "JsonValue";
      case "null":
        return declare({ type: "null" });
      case "boolean":
      case "number":
      case "string":
      case "integer":
        if (of.literals !== undefined) return union(of.literals.map(literal));
        if (of.kind === "integer" && /64|wide/.test(of.width)) return union(["number", "bigint"]);
        return declare({ type: of.kind });
      case "list": {
        const item = await operand(of.item);
        const list = await declare({ type: "array", items: { tsType: ITEM } });
        return modifier + list.replace(ITEM, () => item);
      }
      case "map": {
        const value = await shape(of.value);
        if (of.key === undefined || of.key.opaque) return `{ ${await indexSignature([], value)} }`;
        return `{ ${modifier}[Key in ${of.key.name}]?: ${value} }`;
      }
      case "nullable":
        return union([await shape(of.inner), "null"]);
      case "ref":
        return of.type.name;
    }
  }

  /** One alternative for each length, so that an optional item can't be skipped. */
  async function tuple({ items, rest }: TupleType): Promise<string> {
    const schemas = await Promise.all(items.map(async (item) => ({ tsType: await shape(item.shape) })));
    const shortest = items.filter(({ required }) => required).length;
    const alternatives = [];
    for (let length = shortest; length <= items.length; length++) {
      const more = length === items.length && rest !== undefined ? { tsType: await shape(rest) } : undefined;
      const bounds = more === undefined ? { maxItems: length } : { additionalItems: more };
      const schema = { type: "array", items: schemas.slice(0, length), minItems: length, ...bounds } as const;
      const text = length === 0 ? (more ? `[...(${more.tsType})[]]` : "[]") : await declare(schema);
      alternatives.push(modifier + text);
    }
    return union(alternatives);
  }

  return { shape, tuple, indexSignature, imports };
}

export function union(alternatives: string[]): string {
  return [...new Set(alternatives)].join(" | ") || "never";
}

function isCompound(type: string): boolean {
  return type.includes(" | ") || type.startsWith("readonly ");
}
