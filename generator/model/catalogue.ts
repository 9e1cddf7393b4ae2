import { type Conjunction, expand, isSynthetic } from "../checks/conjunction.js";
import { plainEntry } from "../checks/entry.js";
import { isSensitive } from "../checks/facts.js";
import { capitalise, settle } from "../checks/names.js";
import { originOf } from "../checks/places.js";
import type { Planner } from "../checks/planning.js";
import type { Schema } from "../load/schema.js";
import { isMarked } from "./likeness.js";
import type { Definition, NamedType, Shape } from "./model.js";
import { notesOf, writtenHere } from "./notes.js";
import { RESERVED_TYPE_NAMES } from "./reserved.js";

/** The named types of a contract while they are being found. Definitions wait for `finish`, so recursion needs no stack. */
export interface Catalogue {
  declared: ReadonlyMap<Schema, NamedType>;
  /** The one type of a conjunction that nobody declared. It is called by the shortest of the names that its uses ask for. */
  derive(conjunction: Conjunction, names: string[], form: () => Form): NamedType;
  isDerived(conjunction: Conjunction): boolean;
  /** Defines every type, settles the names, and gives each type's conjunction. */
  finish(): ReadonlyMap<NamedType, Conjunction>;
}

/** A shape that can stand anywhere, or a definition that needs a name, given the name that it asks for. */
export type Form = Shape | ((name: string) => Definition);

export const FREE: Shape = { kind: "any", why: "free" };

export function refTo(type: NamedType): Shape {
  return { kind: "ref", type, boxed: false };
}

export function definitionOf(form: Form, name: string): Definition {
  return typeof form === "function" ? form(name) : { kind: "wrapper", shape: form };
}

/** Equal for conjunctions that can share a type. */
export function typeKeyOf({ key, all }: Conjunction): string {
  return all.reduce((text, schema) => (isMarked(schema, []) ? `${text} #${schema.id}` : text), key);
}

export function createCatalogue(
  planner: Planner,
  defineDeclared: (schema: Schema, name: string) => Definition,
): Catalogue {
  const { places } = planner;
  const conjunctions = new Map<NamedType, Conjunction>();
  const derived = new Map<string, { type: NamedType; names: string[] }>();
  const waiting: (() => void)[] = [];
  const isDeclared = (schema: Schema): boolean => places.declared.has(schema);

  const create = (conjunction: Conjunction, name: string, byAuthor: boolean, define: () => Definition): NamedType => {
    const origin = byAuthor
      ? conjunction.roots[0]!
      : (originOf(conjunction) ?? conjunction.roots.findLast((root) => !isSynthetic(root)) ?? conjunction.roots[0]!);
    const isUnknownVariant = [...conjunction.chosen.values()].some(
      (branch) => isSynthetic(branch) && branch.required !== undefined,
    );
    const { description, examples } = isUnknownVariant ? notesOf([]) : origin;
    const type: NamedType = {
      name,
      declared: byAuthor,
      schemas: conjunction.roots,
      source: places.fileOf(origin),
      // An inline schema's other notes are about the field that holds it.
      notes: byAuthor ? notesOf(writtenHere([origin], isDeclared)) : { description, examples },
      definition: { kind: "wrapper", shape: FREE },
      entry: plainEntry(planner, conjunction),
      opaque: conjunction.all.some(({ opaque }) => opaque),
      sensitive: isSensitive(conjunction),
      holdsSensitive: false,
    };
    conjunctions.set(type, conjunction);
    waiting.push(() => (type.definition = define()));
    return type;
  };

  const declared = new Map(
    [...places.declared].map(([schema, name]) => [
      schema,
      create(expand(schema), name, true, () => defineDeclared(schema, name)),
    ]),
  );

  const nameDerived = (): void => {
    const claims = [...derived.values()].map(({ type, names }) => {
      const conjunction = conjunctions.get(type)!;
      return places.claim(
        [...names, names[0] + capitalise(type.definition.kind)],
        conjunction.roots.length,
        conjunction.roots,
      );
    });
    const settled = settle(claims, [...RESERVED_TYPE_NAMES, ...places.declared.values()]);
    [...derived.values()].forEach(({ type, names }, index) => {
      type.name = settled[index]!;
      if (type.name !== names[0]) type.wanted = names[0];
    });
  };

  return {
    declared,
    derive(conjunction, names, form) {
      const known = derived.get(typeKeyOf(conjunction));
      if (known !== undefined) {
        if (isShorter(names[0]!, known.names[0]!)) known.names = names;
        return known.type;
      }
      const type = create(conjunction, "", false, () => definitionOf(form(), names[0]!));
      derived.set(typeKeyOf(conjunction), { type, names });
      return type;
    },
    isDerived: (conjunction) => derived.has(typeKeyOf(conjunction)),
    finish() {
      for (const define of waiting) define();
      for (const [schema, type] of declared) {
        if (type.definition.kind === "alias") type.entry = type.definition.type.entry;
        if (type.name !== places.wanted(schema)) type.wanted = places.wanted(schema);
      }
      nameDerived();
      return conjunctions;
    },
  };
}

function isShorter(name: string, other: string): boolean {
  return name.length === other.length ? name < other : name.length < other.length;
}
