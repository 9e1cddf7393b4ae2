import type { Edition } from "../../generator/compat/edition.js";
import { loadChoices } from "../../generator/evaluate/index.js";
import { isObject, type Json, type JsonObject } from "../../generator/load/json.js";
import { refTo } from "../../generator/model/catalogue.js";
import type { Shape } from "../../generator/model/model.js";
import { structureOf } from "../../generator/model/references.js";
import type { Random } from "../../generator/samples/random.js";
import { KEYS, WORDS } from "./edits.js";

// What a program that uses the generated code does with a value. None of it comes from the gate.

const WIDE = 2n ** 53n + 1n;
const NUMBERS = [0, 3, 9];
/** No release declares it, as a key, a member or a tag. A peer has it only to pass on. */
export const FOREIGN = "z";

/** A value of a shape, with no extras and no unknown members unless it `relays` them. */
export function build(shape: Shape, random: Random, relays: boolean): Json {
  const structure = structureOf(shape);
  const passesOn = relays && random.chance(0.5);
  const some = (make: () => Json): JsonObject =>
    Object.fromEntries(KEYS.filter(() => random.chance(0.5)).map((key) => [key, make()]));
  const free = (): Json => random.pick<Json>([null, "x", "long", 3, 0.5, WIDE, {}]);
  switch (structure.kind) {
    case "string":
      return random.pick(structure.literals ?? [...WORDS, "xy", "long"]);
    case "integer":
      return random.pick(structure.width === "safe" ? NUMBERS : [...NUMBERS, WIDE, WIDE]);
    case "number":
      return random.pick([...NUMBERS, 0.5]);
    case "enum":
      return structure.open && passesOn ? FOREIGN : random.pick(structure.members).value;
    case "list":
      return [build(structure.item, random, relays)];
    case "map":
      return some(() => build(structure.value, random, false));
    case "record": {
      const fields = structure.fields.filter(({ required }) => required || random.chance(0.6));
      const members = fields.map(({ key, shape: inner }) => [key, build(inner, random, relays)]);
      const extras =
        structure.extra && structure.extra.kind !== "any" ? some(() => build(structure.extra!, random, false)) : {};
      return {
        ...extras,
        ...Object.fromEntries(members),
        ...(passesOn && structure.extra?.kind === "any" && { [FOREIGN]: 0 }),
      };
    }
    case "union": {
      const variant = random.pick(structure.variants.filter(({ unknown }) => passesOn || !unknown));
      // In an untagged union, what is only passed on may decide the variant.
      return variant.unknown ? { kind: FOREIGN } : build(variant.shape, random, relays && structure.tag !== undefined);
    }
    default:
      return random.chance(0.3) ? some(free) : free();
  }
}

export interface Meaning {
  /** By path: the variant of each untagged union, and what the accessor of each absent field gives. */
  facts: Map<string, Json>;
  /** By path: 1 for a private field, 2 for a secret one. */
  masks: Map<string, number>;
  /** The variant that holds it has some key as an extra, or some member as an unknown one. */
  hasExtras: boolean;
}

export function readerOf({ model }: Edition): (value: Json) => Meaning {
  const choices = loadChoices(model);
  return (document) => {
    const meaning: Meaning = { facts: new Map(), masks: new Map(), hasExtras: false };
    function visit(shape: Shape, value: Json, path: string): void {
      const structure = structureOf(shape);
      if (structure.kind === "list") (value as Json[]).forEach((item) => visit(structure.item, item, `${path}/0`));
      if (structure.kind === "enum" && value !== FOREIGN)
        meaning.hasExtras ||= !structure.members.some((member) => member.value === value);
      if (structure.kind === "union") {
        const variant = structure.variants[choices.get(structure)!(value, 0)]!;
        if (structure.tag === undefined) meaning.facts.set(`the variant at ${path}`, variant.name);
        visit(variant.shape, value, path);
      }
      if (structure.kind !== "record" || !isObject(value)) return;
      for (const { key, shape: inner, initial, sensitive } of structure.fields) {
        meaning.masks.set(
          `${path}/${key}`,
          inner.heldAs ? 2 : Number(sensitive || (inner.kind === "ref" && inner.type.sensitive)),
        );
        if (key in value) visit(inner, value[key]!, `${path}/${key}`);
        else meaning.facts.set(`the default at ${path}/${key}`, initial?.value ?? null);
      }
      const isExtra = (key: string): boolean => key !== FOREIGN && !structure.fields.some((field) => field.key === key);
      meaning.hasExtras ||= structure.extra?.kind === "any" && Object.keys(value).some(isExtra);
    }
    visit(refTo(model.root!), document, "");
    return meaning;
  };
}
