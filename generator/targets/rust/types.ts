import type { Field, Model, NamedType, RecordType, Shape } from "../../model/model.js";
import { variantsIn, withoutNull } from "../../model/references.js";
import { attributesOf } from "./comments.js";
import { maskedDebug } from "./debug.js";
import { fieldName } from "./names.js";
import { type Declared, preambleOf } from "./preamble.js";
import { type Scope, scopeHiding, slotType, storedFields, typeOf } from "./shapes.js";
import { identifier, type Lines, stringLiteral } from "./syntax.js";
import type { Traits } from "./traits.js";

/** What `types.hbs` is given. */
export interface TypesView {
  /** The lints to allow, with commas between them. */
  allowed: string;
  imports: string[];
  types: Declaration[];
}

/** Either `body` ends it on one line, or `members` stand between `open` and `close`. */
interface Declaration {
  attributes: Lines;
  keyword: "struct" | "enum" | "type";
  name: string;
  body?: string;
  open?: string;
  members?: Member[];
  close?: string;
}

interface Member {
  attributes: Lines;
  declaration: string;
}

export function typesView({ types }: Model, traits: Traits, hasSecrets: boolean): TypesView {
  const { scope, imports } = scopeHiding(new Set(types.map(({ name }) => name)), ({ name }) => name, hasSecrets);
  const declarations = types.map((type) => ({
    attributes: [...attributesOf(type.notes), ...deriveAttribute(type, traits)],
    name: type.name,
    ...outline(type, scope),
  }));
  const paths = [...imports, "super::Extra", "super::Maybe"];
  return { ...preambleOf(declaredIn(declarations, types), paths), types: declarations };
}

function declaredIn(declarations: Declaration[], types: NamedType[]): Declared {
  const members = declarations.flatMap((declaration) => declaration.members ?? []);
  const enums = declarations.flatMap(({ keyword, name, members: variants = [] }, index) => {
    if (keyword !== "enum") return [];
    const mayBeLarge = variantsIn(types[index]!).some(({ shape }) => isHeldInPlace(shape));
    return { name, variants: variants.map(({ declaration }) => declaration.split("(")[0]!), mayBeLarge };
  });
  return {
    names: [...declarations.map(({ name }) => name), ...enums.flatMap(({ variants }) => variants)],
    uses: [...declarations.flatMap(({ body }) => body ?? []), ...members.map(({ declaration }) => declaration)],
    docs: [...declarations, ...members].flatMap(({ attributes }) => attributes),
    enums,
  };
}

/** Whether it holds, without a pointer, a type of the contract's or the user's, which may be of any size. */
function isHeldInPlace(shape: Shape): boolean {
  const inner = withoutNull(shape);
  return inner.mapped !== undefined || (inner.kind === "ref" && !inner.boxed);
}

function deriveAttribute(type: NamedType, traits: Traits): Lines {
  if (type.definition.kind === "alias") return [];
  return [`#[derive(${[...(maskedDebug(type) === undefined ? ["Debug"] : []), ...traits.derived(type)].join(", ")})]`];
}

function outline({ definition }: NamedType, scope: Scope): Omit<Declaration, "attributes" | "name"> {
  const braced = (keyword: "struct" | "enum", members: Member[]): ReturnType<typeof outline> =>
    members.length === 0 ? { keyword, body: " {}" } : { keyword, open: " {", members, close: "}" };
  switch (definition.kind) {
    case "record":
      return braced("struct", recordMembers(definition, scope));
    case "union":
      return braced(
        "enum",
        definition.variants.map(({ name, shape, notes }) => ({
          attributes: attributesOf(notes),
          declaration: identifier(name) + (shape.kind === "null" ? "" : `(${typeOf(shape, scope)})`),
        })),
      );
    case "enum": {
      const members = definition.members.map(({ name, notes }) => ({
        attributes: attributesOf(notes),
        declaration: identifier(name),
      }));
      const unknown = {
        attributes: ["/// A value that this edition of the contract doesn't know, written back unchanged."],
        declaration: `Unknown(${definition.base === "string" ? scope.library("String") : "i64"})`,
      };
      return braced("enum", definition.open ? [...members, unknown] : members);
    }
    case "tuple": {
      const members = definition.items.map((item) => ({
        attributes: attributesOf(item.notes),
        declaration: `pub ${slotType(item, scope)}`,
      }));
      if (definition.rest !== undefined) {
        const declaration = `pub ${typeOf({ kind: "list", item: definition.rest }, scope)}`;
        members.push({ attributes: ["/// The items after these."], declaration });
      }
      return members.length === 0
        ? { keyword: "struct", body: "();" }
        : { keyword: "struct", open: "(", members, close: ");" };
    }
    case "wrapper":
      return { keyword: "struct", body: `(pub ${typeOf(definition.shape, scope)});` };
    case "alias":
      return { keyword: "type", body: ` = ${definition.type.name};` };
  }
}

function recordMembers(record: RecordType, scope: Scope): Member[] {
  const members = storedFields(record).map((field) => ({
    attributes: [...keyComment(field), ...attributesOf(field.notes)],
    declaration: `pub ${fieldName(field)}: ${slotType(field, scope)}`,
  }));
  const { extra } = record;
  if (extra === undefined) return members;
  const attributes = ["/// Keys that the schema doesn't declare, written back unchanged."];
  const type = extra.kind === "any" && extra.heldAs === undefined ? "Extra" : `Extra<${typeOf(extra, scope)}>`;
  return [...members, { attributes, declaration: `pub extra: ${type}` }];
}

/** Names the key where a change of case alone doesn't lead from the field to it. */
function keyComment({ key, words }: Field): Lines {
  return key.replace(/(?<=.)[-_]/g, "").toLowerCase() === words.join("") ? [] : [`// JSON key: ${stringLiteral(key)}`];
}
