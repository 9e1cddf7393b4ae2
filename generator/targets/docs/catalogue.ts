import { type Json, canonical } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { listedVersions } from "../../load/version.js";
import type { NamedType, Notes, Shape, Variant } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { deprecationText } from "../notes.js";
import type { Request } from "../target.js";
import { conditionsOf } from "./conditions.js";
import { constraintsOf, rulesOf } from "./constraints.js";
import { type LifecycleView, lifecycleOf, ruleOf, type RuleView } from "./lifecycle.js";
import type { Markup } from "./markup.js";

/** What the docs say, in one format's markup. That format only has to lay it out. */
export interface Catalogue {
  version?: string;
  envelope?: { root: string; tag: string; versionField: string; policy: string };
  versions: { version: string; summary: string; additions: string }[];
  /** One row for each tag of the envelope. */
  messages: Row[];
  constants: { name: string; value: string }[];
  types: Page[];
}

export interface Remarks {
  description: string;
  since?: string;
  deprecated?: string;
  constraints: string[];
  /** The default and the examples are raw JSON, since each format shows them in a place of its own. */
  default?: string;
  examples: string[];
}

export interface Row extends Remarks {
  /** A key, a position, a member's value or a variant's tags. */
  label: string;
  shape: string;
  required?: boolean;
  /** The only value of a required field. */
  fixed?: string;
}

export interface Page extends Remarks {
  name: string;
  kind: NamedType["definition"]["kind"];
  /** One sentence on what kind of value it is. */
  summary: string;
  /** What the rows are. */
  rowsTitle: string;
  rows: Row[];
  /** What it asks only in some cases, a sentence each. */
  conditions: string[];
  rules: RuleView[];
  lifecycle?: LifecycleView;
}

const ROWS_TITLES = { record: "Field", tuple: "Item", enum: "Value", union: "Variant", wrapper: "", alias: "" };

export function catalogueOf({ model, contract }: Request, markup: Markup): Catalogue {
  const { settings } = contract;
  const { envelope } = model;
  const { code, link } = markup;
  const declared = new Set(contract.declared);
  const types = model.types.map((type): Page => ({
    name: type.name,
    kind: type.definition.kind,
    summary: summaryOf(type, markup),
    description: markup.prose(type.notes.description ?? ""),
    ...factsOf(type.notes, constraintsOf(type.schemas), markup),
    rowsTitle: ROWS_TITLES[type.definition.kind],
    rows: rowsOf(type, declared, markup),
    conditions: conditionsOf(type.schemas).map(markup.text),
    rules: rulesOf(type.schemas).map((rule) => ruleOf(rule, markup)),
    lifecycle: type.transition && lifecycleOf(type.transition, markup),
  }));
  const additions = (version: string): string[] =>
    types.flatMap(({ name, since, rows }) =>
      since === version
        ? link(name)
        : rows.filter((row) => row.since === version).map(({ label }) => `${label} in ${link(name)}`),
    );

  return {
    version: settings.version,
    envelope: envelope && {
      root: link(envelope.root.name),
      tag: code(envelope.tag),
      versionField: code(envelope.versionField),
      policy: settings.envelope!.policy,
    },
    versions: listedVersions(settings).map((version) => ({
      version,
      summary: markup.rowProse(settings.history[version] ?? ""),
      additions: additions(version).join(", "),
    })),
    messages: envelope === undefined ? [] : rowsOf(withoutAlias(envelope.root), declared, markup),
    constants: model.constants.map(({ name, value }) => ({ name: code(name), value: code(canonical(value)) })),
    types,
  };
}

function factsOf(notes: Notes, constraints: string[], markup: Markup): Omit<Remarks, "description"> {
  return {
    since: notes.since,
    deprecated: notes.deprecated && markup.text(deprecationText(notes.deprecated)),
    constraints: constraints.map(markup.limit),
    default: notes.default === undefined ? undefined : canonical(notes.default),
    examples: (notes.examples ?? []).map(canonical),
  };
}

function rowsOf({ definition }: NamedType, declared: ReadonlySet<Schema>, markup: Markup): Row[] {
  const row = (label: string, shape: string, notes: Notes, constraints: string[] = []): Row => ({
    label: markup.code(label),
    shape,
    description: markup.rowProse(notes.description ?? ""),
    ...factsOf(notes, constraints, markup),
  });
  switch (definition.kind) {
    case "record":
      return definition.fields.map(({ key, shape, required, fixed, notes, schemas }) => ({
        ...row(key, phraseOf(shape, markup), notes, constraintsOf(schemas, declared)),
        required,
        fixed: fixed && markup.code(canonical(fixed.value)),
      }));
    case "tuple":
      return definition.items.map(({ shape, required, notes }, index) => ({
        ...row(String(index), phraseOf(shape, markup), notes),
        required,
      }));
    case "enum":
      return definition.members.map(({ value, notes }) => row(labelOf(value), "", notes));
    case "union":
      return definition.variants.map((variant) => {
        const { name, tags, shape, notes } = variant;
        const { description, since, deprecated } = shape.kind === "ref" ? shape.type.notes : {};
        const label = tags?.map(labelOf).join(", ") ?? name;
        return row(label, phraseOfVariant(variant, markup), { description, since, deprecated, ...notes });
      });
    default:
      return [];
  }
}

function labelOf(value: Json): string {
  return typeof value === "string" && value.trim() === value && value !== "" ? value : canonical(value);
}

const MAY_GROW = " Later versions may add others, which readers keep.";

function summaryOf({ definition }: NamedType, markup: Markup): string {
  switch (definition.kind) {
    case "record":
      if (definition.extra === undefined) return "An object with no other keys than these.";
      if (definition.extra.kind === "any") return "An object. Other keys are kept.";
      return `An object. Any other key holds: ${phraseOf(definition.extra, markup)}.`;
    case "tuple":
      if (definition.rest === undefined) return "A list with no further items than these.";
      return `A list. Further items hold: ${phraseOf(definition.rest, markup)}.`;
    case "enum":
      return `One of these ${definition.base}s.${definition.open ? MAY_GROW : ""}`;
    case "union": {
      const tag = definition.tag === undefined ? "" : markup.words(`, told apart by ${JSON.stringify(definition.tag)}`);
      return `One of these${tag}.${definition.variants.some(({ unknown }) => unknown) ? MAY_GROW : ""}`;
    }
    case "wrapper":
      return `Holds: ${phraseOf(definition.shape, markup)}.`;
    case "alias":
      return `Another name for ${markup.link(definition.type.name)}.`;
  }
}

function phraseOfVariant({ shape, form }: Variant, markup: Markup): string {
  switch (form?.kind) {
    case undefined:
      return phraseOf(shape, markup);
    case "marked":
      return phraseOf(shape, markup) + markup.words(` with ${canonical(form.key)}: ${canonical(form.value)}`);
    case "keyed":
      return `an object whose only key, ${markup.words(canonical(form.key))}, holds ${phraseOf(shape, markup)}`;
    case "constant":
      return markup.words(canonical(form.value));
  }
}

/** A shape in words, with links to the types in it. */
function phraseOf(shape: Shape, markup: Markup): string {
  switch (shape.kind) {
    case "any":
      return shape.why === "impossible" ? "nothing" : "any JSON";
    case "null":
      return "null";
    case "list":
      return `list of ${phraseOf(shape.item, markup)}`;
    case "map": {
      const keys = shape.key === undefined ? "of" : `from ${markup.link(shape.key.name)} to`;
      return `map ${keys} ${phraseOf(shape.value, markup)}`;
    }
    case "nullable":
      return `null or ${phraseOf(shape.inner, markup)}`;
    case "ref":
      return markup.link(shape.type.name);
    default:
      return markup.words(shape.literals?.map(canonical).join(" or ") ?? shape.kind);
  }
}
