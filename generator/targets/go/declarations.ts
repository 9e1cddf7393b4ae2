import { withoutAlias } from "../../model/references.js";
import { comment } from "./comments.js";
import type { GoType, GoVariant, Layout, Member } from "./layout.js";
import type { Names } from "./names.js";
import { goType, slotType } from "./storage.js";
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
  const rows = type.over === undefined ? fieldRows(layout, tags) : [];
  const declaration: Declaration = {
    name,
    comment: comment(type.notes, ...remarksOn(type)),
    underlying: rows.length > 0 ? undefined : (type.over ?? underlyingOf(layout)),
    fields: align(rows),
    constants: [],
  };
  if (layout.kind === "enum") {
    const constants = layout.definition.members.map((member): Row => {
      const value = typeof member.value === "string" ? quote(member.value) : member.value;
      return {
        comment: comment(member.notes),
        cells: [names.member.get(type.origin!)!.get(member)!, name, `= ${value}`],
      };
    });
    declaration.constants = align(constants);
  } else if (layout.kind === "alias") {
    const originals = names.member.get(withoutAlias(type.origin!));
    const members = [...(names.member.get(type.origin!) ?? [])];
    declaration.constants = align(
      members.map(([member, own]) => ({ comment: [], cells: [own, `= ${originals!.get(member)}`] })),
    );
  } else if (layout.kind === "union") {
    const lines = [`// ${layout.sealed} is one of:`, ...layout.variants.map(variantLine)];
    declaration.sealed = { name: layout.sealed, comment: lines, marker: markerOf(name) };
  }
  return declaration;
}

/** The unexported method that admits a type to a union. */
export function markerOf(union: string): string {
  return `is${union}`;
}

function variantLine({ name, pointer, variant }: GoVariant): string {
  return `//   - [${pointer ? "*" : ""}${name}]${variant.unknown ? ", for a tag that is not known yet" : ""}`;
}

function remarksOn({ name, layout, sensitive }: GoType): string[] {
  return [
    ...(layout.kind === "union" ? [`${name} holds one variant. Use a type switch on its Value.`] : []),
    ...(layout.kind === "enum" && layout.definition.open
      ? [`${name} may also hold a value that is not known yet.`]
      : []),
    ...(layout.kind === "holder" && layout.embeds
      ? [`${name} is secret: it prints as a mask, and Reveal gives its value.`]
      : sensitive
        ? [`${name} is sensitive: fmt and slog mask it.`]
        : []),
  ];
}

function underlyingOf(layout: Layout): string {
  if (layout.kind === "alias") return `= ${layout.target}`;
  return "storage" in layout ? goType(layout.storage) : "struct{}";
}

function fieldRows(layout: Layout, tags: string[]): Row[] {
  switch (layout.kind) {
    case "record": {
      const rows = layout.members.map((member) => memberRow(member, fieldTag(tags, member)));
      if (layout.extra === undefined) return rows;
      const cells = ["Extra", `map[string]${goType(layout.extra)}`, extraTag(tags, layout.fields)];
      return [...rows, { comment: ["// Extra holds undeclared keys, which are written back unchanged."], cells }];
    }
    case "tuple": {
      const rows = layout.members.map((member) => memberRow(member));
      if (layout.rest === undefined) return rows;
      return [...rows, { comment: ["// Rest holds the further items."], cells: ["Rest", `[]${goType(layout.rest)}`] }];
    }
    case "union":
      return [{ comment: [], cells: ["Value", layout.sealed] }];
    case "holder":
      return [{ comment: [], cells: [...(layout.embeds ? [] : [layout.field]), goType(layout.storage)] }];
    case "enum":
    case "defined":
    case "alias":
      return [];
  }
}

function memberRow(member: Member, ...tag: string[]): Row {
  const key = member.field?.key;
  const remarks = key === undefined || fitsTag(key) ? [] : [`Its key is ${quote(key)}.`];
  return { comment: comment(member.notes, ...remarks), cells: [member.name, slotType(member), ...tag] };
}
