import type { Contract } from "../../load/contract.js";
import { type Json, canonical } from "../../load/json.js";
import { type Lifecycle, type Rule, guardText } from "../../load/schema.js";
import { listedVersions } from "../../load/version.js";
import type { Model, NamedType, Notes, Shape, VariantForm } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { deprecationText } from "../notes.js";
import { conditionsOf } from "./conditions.js";
import { constraintsOf, rulesOf } from "./constraints.js";

/** What the docs say: descriptions as Markdown, and the rest as plain text. Each format escapes it in its own way. */
export interface Catalogue {
  name: string;
  version?: string;
  /** The type that a document most likely is. */
  root?: string;
  maxBytes: number;
  envelope?: { root: string; tag: string; versionField: string; policy: string };
  versions: { version: string; summary: string; additions: Mention[] }[];
  /** One row for each tag of the envelope. */
  messages: Row[];
  constants: { name: string; value: string }[];
  types: Page[];
}

/** A type, or a field, member or variant of one. */
export interface Mention {
  type: string;
  part?: string;
}

/** A shape in words, with the names of types kept apart so that they can be linked. */
export type Phrase = (string | { type: string })[];

export interface Remarks {
  description: string;
  since?: string;
  deprecated?: string;
  constraints: string[];
  default?: string;
  examples: string[];
}

export interface Row extends Remarks {
  /** A key, a position, a member's value or a variant's tags. */
  label: string;
  shape: Phrase;
  required?: boolean;
  /** The only value of a required field, as JSON. */
  fixed?: string;
}

export interface Page extends Remarks {
  name: string;
  kind: NamedType["definition"]["kind"];
  /** One sentence on what kind of value it is. */
  summary: Phrase;
  rows: Row[];
  /** What it asks only in some cases, a sentence each. */
  conditions: string[];
  rules: Rule[];
  lifecycle?: Omit<Lifecycle, "context"> & { context?: string };
}

/** What the rows of each kind of page are. */
export const FIRST_COLUMNS = {
  record: "Field",
  tuple: "Item",
  enum: "Value",
  union: "Variant",
  wrapper: "",
  alias: "",
};

/** In a message or a sentence of ours, backticks mark code. Nothing else is markup. */
export function withCode(text: string, plain: (text: string) => string, code: (text: string) => string): string {
  const pieces = text.split(/(?<!`)`([^`]+)`(?!`)/);
  return pieces.map((piece, index) => (index % 2 === 1 ? code(piece) : plain(piece))).join("");
}

/** In a format's own markup for a link to a type, and for code. */
export function mentionsText(
  mentions: Mention[],
  link: (type: string) => string,
  code: (text: string) => string,
): string {
  return mentions
    .map(({ type, part }) => (part === undefined ? link(type) : `${code(part)} in ${link(type)}`))
    .join(", ");
}

export function catalogueOf(model: Model, contract: Contract): Catalogue {
  const { settings } = contract;
  const declared = new Set(contract.declared);
  const remarks = (notes: Notes, constraints: string[] = []): Remarks => ({
    description: notes.description ?? "",
    since: notes.since,
    deprecated: notes.deprecated && deprecationText(notes.deprecated),
    constraints,
    default: notes.default === undefined ? undefined : canonical(notes.default),
    examples: (notes.examples ?? []).map(canonical),
  });

  const rowsOf = ({ definition }: NamedType): Row[] => {
    switch (definition.kind) {
      case "record":
        return definition.fields.map(({ key, shape, required, fixed, notes, schemas }) => ({
          label: key,
          shape: phraseOf(shape),
          required,
          fixed: fixed && canonical(fixed.value),
          ...remarks(notes, constraintsOf(schemas, declared)),
        }));
      case "tuple":
        return definition.items.map(({ shape, required, notes }, index) => ({
          label: String(index),
          shape: phraseOf(shape),
          required,
          ...remarks(notes),
        }));
      case "enum":
        return definition.members.map(({ value, notes }) => ({ label: labelOf(value), shape: [], ...remarks(notes) }));
      case "union":
        return definition.variants.map(({ name, tags, shape, form, notes }) => {
          const { description, since, deprecated } = shape.kind === "ref" ? shape.type.notes : {};
          return {
            label: tags?.map(labelOf).join(", ") ?? name,
            shape: phraseOfVariant(shape, form),
            ...remarks({ description, since, deprecated, ...notes }),
          };
        });
      default:
        return [];
    }
  };

  const types = model.types.map((type): Page => {
    const { transition } = type;
    return {
      name: type.name,
      kind: type.definition.kind,
      summary: summaryOf(type),
      ...remarks(type.notes, constraintsOf(type.schemas)),
      rows: rowsOf(type),
      conditions: conditionsOf(type.schemas),
      rules: rulesOf(type.schemas),
      lifecycle: transition && {
        ...transition.lifecycle,
        guards: transition.lifecycle.guards.map((guard) => ({ ...guard, rule: guardText(guard) })),
        context: transition.context?.name,
      },
    };
  });
  const additions = (version: string): Mention[] =>
    types.flatMap(({ name, since, rows }) =>
      since === version
        ? [{ type: name }]
        : rows.filter((row) => row.since === version).map(({ label }) => ({ type: name, part: label })),
    );

  const { envelope } = model;
  return {
    name: model.name,
    version: settings.version,
    root: model.root?.name,
    maxBytes: model.maxBytes,
    envelope: envelope && {
      root: envelope.root.name,
      tag: envelope.tag,
      versionField: envelope.versionField,
      policy: settings.envelope!.policy,
    },
    versions: listedVersions(settings).map((version) => ({
      version,
      summary: settings.history[version] ?? "",
      additions: additions(version),
    })),
    messages: envelope === undefined ? [] : rowsOf(withoutAlias(envelope.root)),
    constants: model.constants.map(({ name, value }) => ({ name, value: canonical(value) })),
    types,
  };
}

function labelOf(value: Json): string {
  return typeof value === "string" && value.trim() === value && value !== "" ? value : canonical(value);
}

const MAY_GROW = " Later versions may add others, which readers keep.";

function summaryOf({ definition }: NamedType): Phrase {
  switch (definition.kind) {
    case "record":
      if (definition.extra === undefined) return ["An object with no other keys than these."];
      return definition.extra.kind === "any"
        ? ["An object. Other keys are kept."]
        : ["An object. Any other key holds: ", ...phraseOf(definition.extra), "."];
    case "tuple":
      return definition.rest === undefined
        ? ["A list with no further items than these."]
        : ["A list. Further items hold: ", ...phraseOf(definition.rest), "."];
    case "enum":
      return [`One of these ${definition.base}s.${definition.open ? MAY_GROW : ""}`];
    case "union": {
      const tag = definition.tag === undefined ? "" : `, told apart by ${JSON.stringify(definition.tag)}`;
      return [`One of these${tag}.${definition.variants.some(({ unknown }) => unknown) ? MAY_GROW : ""}`];
    }
    case "wrapper":
      return ["Holds: ", ...phraseOf(definition.shape), "."];
    case "alias":
      return ["Another name for ", { type: definition.type.name }, "."];
  }
}

function phraseOfVariant(shape: Shape, form: VariantForm | undefined): Phrase {
  switch (form?.kind) {
    case undefined:
      return phraseOf(shape);
    case "marked":
      return [...phraseOf(shape), ` with ${canonical(form.key)}: ${canonical(form.value)}`];
    case "keyed":
      return [`an object whose only key, ${canonical(form.key)}, holds `, ...phraseOf(shape)];
    case "constant":
      return [canonical(form.value)];
  }
}

function phraseOf(shape: Shape): Phrase {
  switch (shape.kind) {
    case "any":
      return [shape.why === "impossible" ? "nothing" : "any JSON"];
    case "null":
      return ["null"];
    case "list":
      return ["list of ", ...phraseOf(shape.item)];
    case "map":
      return [
        ...(shape.key === undefined ? ["map of "] : ["map from ", { type: shape.key.name }, " to "]),
        ...phraseOf(shape.value),
      ];
    case "nullable":
      return ["null or ", ...phraseOf(shape.inner)];
    case "ref":
      return [{ type: shape.type.name }];
    default:
      return [shape.literals?.map((value) => canonical(value)).join(" or ") ?? shape.kind];
  }
}
