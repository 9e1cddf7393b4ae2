import { isDeepStrictEqual } from "node:util";
import type { JSONSchema } from "json-schema-to-typescript";
import type { EnumType, Model, NamedType } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { docComment } from "./comments.js";
import { onePerLine, printMembers, printType } from "./declarations.js";
import { type ShapeWriter, anyOf, createShapeWriter } from "./shapes.js";
import { indent, literal, propertyName, stringLiteral } from "./syntax.js";

/** One named type, for `types.hbs`. */
export interface TypeView {
  name: string;
  doc: string[];
  /** The type that an interface extends, and the lines between its braces. */
  base?: string;
  members?: string[];
  /** For any other type, what follows its `=`, with the space or line break. */
  definition?: string;
  /** The lines between the braces of an enum's object of members. */
  values?: string[];
  /** For an alias: whether it stands for an object of members too. */
  isEnum?: boolean;
}

interface Context {
  writer: ShapeWriter;
  readonly: boolean;
  /** From the name of each record that stands for unknown variants to its tag. */
  unknownTags: Map<string, string>;
  types: Map<string, NamedType>;
}

export async function viewTypes(model: Model, readonly: boolean): Promise<{ types: TypeView[]; imports: string[] }> {
  const context = {
    writer: createShapeWriter(model, readonly),
    readonly,
    unknownTags: unknownTagsOf(model),
    types: new Map(model.types.map((type) => [type.name, type])),
  };
  const types = [];
  // An alias of an enum reads that enum's object, so it comes after them all.
  const isLate = (type: NamedType): boolean =>
    type !== withoutAlias(type) && withoutAlias(type).definition.kind === "enum";
  for (const type of model.types.toSorted((a, b) => Number(isLate(a)) - Number(isLate(b))))
    types.push(await viewType(context, type));
  return { types, imports: [...context.writer.imports].sort() };
}

function unknownTagsOf(model: Model): Map<string, string> {
  const tags = new Map<string, string>();
  for (const { definition } of model.types) {
    if (definition.kind !== "union" || definition.tag === undefined) continue;
    const shape = definition.variants.find(({ unknown }) => unknown)?.shape;
    if (shape?.kind === "ref") tags.set(shape.type.name, definition.tag);
  }
  return tags;
}

async function viewType(context: Context, type: NamedType): Promise<TypeView> {
  const { writer, readonly, unknownTags } = context;
  const { name, definition } = type;
  const view = { name, doc: docComment(type.notes) };
  const branded = (text: string): TypeView => {
    writer.imports.add("ContractOpaque");
    return { ...view, definition: ` ContractOpaque<${text}, ${stringLiteral(name)}>` };
  };
  const alias = async (schema: JSONSchema): Promise<TypeView> => {
    const text = await printType(schema, readonly);
    if (type.opaque && definition.kind !== "alias") return branded(text);
    const isLong = schema.anyOf !== undefined && name.length + text.length > 100;
    return { ...view, definition: isLong ? onePerLine(text) : ` ${text}` };
  };

  switch (definition.kind) {
    case "record": {
      const whole = await writer.record(definition, unknownTags.get(name));
      const { base, schema } = (await extensionOf(context, type, whole)) ?? { schema: whole };
      const members = indent(await printMembers(schema, readonly));
      return type.opaque ? branded(["{", ...members, "}"].join("\n")) : { ...view, base, members };
    }
    case "union":
      return alias(
        anyOf(await Promise.all(definition.variants.map((variant) => writer.variant(variant, definition.tag)))),
      );
    case "enum": {
      // The intersection keeps editors suggesting the known members.
      const others = definition.open ? [`(${definition.base === "string" ? "string" : "number"} & {})`] : [];
      const members = [...definition.members.map(({ value }) => literal(value)), ...others];
      const declared = await alias(anyOf(members.map((tsType) => ({ tsType }))));
      return { ...declared, values: indent(printValues(type, definition)) };
    }
    case "tuple":
      return alias(await writer.tuple(definition));
    case "wrapper":
      return alias(await writer.shape(definition.shape));
    case "alias":
      if (unknownTags.has(name)) {
        // With a tag of any string, the unknown variant would keep its union from narrowing.
        writer.imports.add("ContractUnknownTag");
        return {
          ...view,
          definition: ` ${definition.type.name} & { ${propertyName(unknownTags.get(name)!)}: ContractUnknownTag }`,
        };
      }
      return { ...view, definition: ` ${definition.type.name}`, isEnum: withoutAlias(type).definition.kind === "enum" };
  }
}

/** What a record extends, and its schema without the fields that it inherits as they are. */
async function extensionOf(
  { writer, unknownTags, types }: Context,
  type: NamedType,
  whole: JSONSchema,
): Promise<{ base: string; schema: JSONSchema } | undefined> {
  const base = types.get(type.base ?? "");
  if (base?.definition.kind !== "record" || base.opaque || type.opaque) return undefined;
  const inherited = await writer.record(base.definition, unknownTags.get(base.name));
  if (whole.additionalProperties || inherited.additionalProperties) return undefined;

  const declarationOf = ({ properties, required }: JSONSchema, key: string): object => ({
    ...(Object.hasOwn(properties!, key) && properties![key]),
    isRequired: (required as string[]).includes(key),
  });
  const keys = Object.keys(inherited.properties!);
  const kept = new Set(
    keys.filter((key) => isDeepStrictEqual(declarationOf(whole, key), declarationOf(inherited, key))),
  );
  // A field that is narrower in JSON need not be a subtype in TypeScript.
  const omitted = keys.filter((key) => !kept.has(key)).map(stringLiteral);
  if (kept.size === 0 || (omitted.length > 0 && types.has("Omit"))) return undefined;
  const own = Object.entries(whole.properties!).filter(([key]) => !kept.has(key));
  return {
    base: omitted.length === 0 ? base.name : `Omit<${base.name}, ${omitted.join(" | ")}>`,
    schema: {
      ...whole,
      properties: Object.fromEntries(own),
      required: (whole.required as string[]).filter((key) => !kept.has(key)),
    },
  };
}

function printValues(type: NamedType, { members }: EnumType): string[] {
  return members.flatMap(({ name, value, notes }) => [
    ...docComment(notes),
    `${propertyName(name)}: ${literal(value)}${type.opaque ? ` as ${type.name}` : ""},`,
  ]);
}
