import { withoutAlias } from "../../model/references.js";
import { comment } from "./comments.js";
import type { GoType, GoVariant, Layout, Member } from "./layout.js";
import type { Names } from "./names.js";
import { align, quote, type Row } from "./syntax.js";
import { extraTag, fieldTag, fitsTag } from "./tags.js";

/** One type, as `types.hbs` places it. Comments and fields are whole lines. */
export interface Declaration {
  name: string;
  comment: string[];
  /** What follows the name, unless it is a struct with fields. */
  underlying?: string;
  fields: string[];
  constants: string[];
  sealed?: { name: string; comment: string[]; marker: string };
}

export function declare(type: GoType, names: Names, tags: string[]): Declaration {
  const { name, layout } = type;
  const rows = fieldRows(layout, tags);
  return {
    name,
    comment: comment(type.notes, ...remarksOn(type)),
    underlying: rows.length > 0 ? undefined : underlyingOf(layout),
    fields: align(rows),
    constants: align(constantRows(type, names)),
    sealed:
      layout.kind === "union"
        ? {
            name: layout.sealed,
            comment: [`// ${layout.sealed} is one of:`, ...layout.variants.map(variantLine)],
            marker: `is${name}`,
          }
        : undefined,
  };
}

/** An alias of an enum has the constants too, under its own name. */
function constantRows({ name, origin, layout }: GoType, names: Names): Row[] {
  return [...(names.member.get(origin!) ?? [])].map(([member, own]) => {
    if (layout.kind === "alias")
      return { comment: [], cells: [own, `= ${names.member.get(withoutAlias(origin!))!.get(member)}`] };
    const value = typeof member.value === "string" ? quote(member.value) : member.value;
    return { comment: comment(member.notes), cells: [own, name, `= ${value}`] };
  });
}

function variantLine({ name, pointer, variant }: GoVariant): string {
  return `//   - [${pointer ? "*" : ""}${name}]${variant.unknown ? ", for a tag that is not known yet" : ""}`;
}

function remarksOn({ name, layout, sensitive }: GoType): string[] {
  const isSecret = layout.kind === "holder" && layout.storage.kind === "secret";
  return [
    layout.kind === "union" && `${name} holds one variant. Use a type switch on its Value.`,
    layout.kind === "enum" && layout.definition.open && `${name} may also hold a value that is not known yet.`,
    isSecret && `${name} is secret: it prints as a mask, and Reveal gives its value.`,
    sensitive && !isSecret && `${name} is sensitive: fmt and slog mask it.`,
  ].filter((remark) => remark !== false);
}

function underlyingOf(layout: Layout): string {
  if (layout.kind === "alias") return `= ${layout.target}`;
  if (layout.kind === "enum") return layout.definition.base === "string" ? "string" : "int64";
  return "storage" in layout ? layout.storage.name : (layout.kind === "record" && layout.over) || "struct{}";
}

function fieldRows(layout: Layout, tags: string[]): Row[] {
  switch (layout.kind) {
    case "record": {
      if (layout.over !== undefined) return [];
      const rows = layout.members.map((member) => memberRow(member, fieldTag(tags, member)));
      if (layout.rest === undefined) return rows;
      const cells = ["Extra", layout.rest.name, extraTag(tags, layout.fields)];
      return [...rows, { comment: ["// Extra holds undeclared keys, which are written back unchanged."], cells }];
    }
    case "tuple": {
      const rows = layout.members.map((member) => memberRow(member));
      if (layout.rest === undefined) return rows;
      return [...rows, { comment: ["// Rest holds the further items."], cells: ["Rest", layout.rest.name] }];
    }
    case "union":
      return [{ comment: [], cells: ["Value", layout.sealed] }];
    case "holder": {
      const isEmbedded = layout.storage.kind === "secret";
      return [{ comment: [], cells: [...(isEmbedded ? [] : [layout.field]), layout.storage.name] }];
    }
    case "enum":
    case "defined":
    case "alias":
      return [];
  }
}

function memberRow(member: Member, ...tag: string[]): Row {
  const key = member.field?.key;
  const remarks = key === undefined || fitsTag(key) ? [] : [`Its key is ${quote(key)}.`];
  return { comment: comment(member.notes, ...remarks), cells: [member.name, member.type, ...tag] };
}
