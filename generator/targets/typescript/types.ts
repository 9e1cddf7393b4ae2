import type { EnumType, Model, NamedType, RecordType } from "../../model/model.js";
import { docComment } from "./comments.js";
import { createTypePrinter, type TypePrinter, union } from "./shapes.js";
import { indent, literal, propertyName, stringLiteral } from "./syntax.js";

/** One named type, for `types.hbs`. */
export interface TypeView {
  name: string;
  doc: string[];
  /** The lines between the braces of an interface. */
  members?: string[];
  /** For any other type, what follows its `=`, with the space or line break. */
  definition?: string;
  /** The lines between the braces of an enum's object of members. */
  values?: string[];
}

interface Context {
  printer: TypePrinter;
  readonly: boolean;
  /** From the name of each record that stands for unknown variants to its tag. */
  unknownTags: Map<string, string>;
}

export async function viewTypes(model: Model, readonly: boolean): Promise<{ types: TypeView[]; imports: string[] }> {
  const context = { printer: createTypePrinter(model, readonly), readonly, unknownTags: unknownTagsOf(model) };
  const types = [];
  for (const type of model.types) types.push(await viewType(context, type));
  return { types, imports: [...context.printer.imports].sort() };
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
  const { printer } = context;
  const { name, definition } = type;
  const view = { name, doc: docComment(type.notes) };
  const defined = (alternatives: string[]): TypeView => {
    const text = union(alternatives);
    if (type.opaque && definition.kind !== "alias") {
      printer.imports.add("ContractOpaque");
      return { ...view, definition: ` ContractOpaque<${text}, ${stringLiteral(name)}>` };
    }
    const fits = alternatives.length < 2 || name.length + text.length <= 100;
    return {
      ...view,
      definition: fits ? ` ${text}` : [...new Set(alternatives)].map((one) => `\n  | ${one}`).join(""),
    };
  };

  switch (definition.kind) {
    case "record": {
      const members = indent(await printMembers(context, name, definition));
      return type.opaque ? defined([["{", ...members, "}"].join("\n")]) : { ...view, members };
    }
    case "union":
      return defined(await Promise.all(definition.variants.map(({ shape }) => printer.shape(shape))));
    case "enum": {
      // The intersection keeps editors suggesting the known members.
      const others = definition.open ? [`(${definition.base === "string" ? "string" : "number"} & {})`] : [];
      const known = definition.members.map(({ value }) => literal(value));
      return { ...defined([...known, ...others]), values: indent(printValues(type, definition)) };
    }
    case "tuple":
      return defined([await printer.tuple(definition)]);
    case "wrapper":
      return defined([await printer.shape(definition.shape)]);
    case "alias":
      return defined([definition.type.name]);
  }
}

async function printMembers(context: Context, name: string, { fields, extra }: RecordType): Promise<string[]> {
  const { printer } = context;
  const lines: string[] = [];
  const members = [];
  for (const { key, shape, required, fixed, notes } of fields) {
    let type: string;
    if (context.unknownTags.get(name) === key) printer.imports.add((type = "ContractUnknownTag"));
    else type = fixed === undefined || shape.kind === "ref" ? await printer.shape(shape) : literal(fixed.value);
    const head = `${context.readonly ? "readonly " : ""}${propertyName(key)}${required ? "" : "?"}`;
    lines.push(...docComment(notes), `${head}: ${type};`);
    members.push({ type, required });
  }
  // An index signature that takes anything would also take a misspelt field.
  const isUnknown = context.unknownTags.has(name);
  const declaresExtra = extra !== undefined && (extra.kind !== "any" || isUnknown);
  if (declaresExtra || fields.length === 0) {
    lines.push(`${await printer.indexSignature(members, extra ? await printer.shape(extra) : "never")};`);
  }
  return lines;
}

function printValues(type: NamedType, { members }: EnumType): string[] {
  return members.flatMap(({ name, value, notes }) => [
    ...docComment(notes),
    `${propertyName(name)}: ${literal(value)}${type.opaque ? ` as ${type.name}` : ""},`,
  ]);
}
