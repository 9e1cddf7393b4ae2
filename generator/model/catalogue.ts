import { type Conjunction, expand, groupsOf, isSynthetic } from "../checks/conjunction.js";
import { plainEntry } from "../checks/entry.js";
import { isSensitive } from "../checks/inference.js";
import { type NamePath, below, spellingsOf } from "../checks/name-paths.js";
import { capitalise, settle } from "../checks/names.js";
import { byBrevity, originOf } from "../checks/places.js";
import type { Planner } from "../checks/planning.js";
import { groupBy } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { isMarked } from "./narrowing.js";
import type { Definition, NamedType, Shape } from "./model.js";
import { styleOf } from "./naming.js";
import { notesOf, writtenHere } from "./notes.js";
import { RESERVED_TYPE_NAMES } from "./reserved.js";

/** The named types of a contract while they are being found. Definitions wait for `finish`, so recursion needs no stack. */
export interface Catalogue {
  declared: ReadonlyMap<Schema, NamedType>;
  /** The one type of a conjunction that nobody declared. It is called by the shortest of the names that its uses ask for. */
  derive(conjunction: Conjunction, names: string[], form: () => Form): NamedType;
  isDerived(conjunction: Conjunction): boolean;
  /** Defines every type, and gives each type's conjunction. */
  define(): ReadonlyMap<NamedType, Conjunction>;
  /** Settles the names. Types that are not `inUse` take none that another could want. */
  name(inUse: ReadonlySet<NamedType>): void;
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
  families: Schema[],
  defineDeclared: (schema: Schema, name: string) => Definition,
): Catalogue {
  const { places } = planner;
  const conjunctions = new Map<NamedType, Conjunction>();
  const derived = new Map<string, { type: NamedType; names: string[] }>();
  const waiting: (() => void)[] = [];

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
      base: conjunction.all.map((schema) => places.declared.get(schema)).findLast((other) => other && other !== name),
      source: places.fileOf(origin),
      // An inline schema's other notes are about the field that holds it.
      notes: byAuthor
        ? notesOf(writtenHere([origin], (schema) => places.declared.has(schema)))
        : { description, examples },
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

  // A family's union is found by its schema as a declared type is, and named as a derived one.
  for (const schema of families) {
    const type = create(expand(schema), "", false, () => defineDeclared(schema, schema.name!));
    type.notes = { description: schema.description };
    declared.set(schema, type);
    derived.set(typeKeyOf(expand(schema)), { type, names: [schema.name!] });
  }

  /** Words for where the schemas stand, for types that would otherwise be called the same. */
  const qualifiersOf = (roots: Schema[]): string[] => {
    const written = roots.filter((root) => !isSynthetic(root));
    const branches: string[] = [];
    for (let inner = written.at(-1); inner?.parent !== undefined; inner = inner.parent.schema) {
      const { schema: owner, keyword } = inner.parent;
      const group = groupsOf(owner).find((each) => each.keyword === keyword);
      if (group !== undefined) branches.push(...places.labels(group).get(group.branches[Number(inner.parent.key)]!)!);
      else if (keyword === "then" || keyword === "else") branches.push(capitalise(keyword));
    }
    const { parent } = written.at(-1) ?? {};
    const style = parent?.keyword === "properties" ? [styleOf(String(parent.key))] : [];
    const sources = written.filter((root) => /Of|then|else/.test(root.place.path.join())).length;
    return [...(sources > 1 ? ["Narrowed"] : []), ...branches, ...style];
  };

  const nameAll = (entries: { type: NamedType; names: NamePath[] }[], taken: string[]): string[] => {
    const claims = entries.map(({ type, names }) => {
      const { roots } = conjunctions.get(type)!;
      const [path] = names as [NamePath];
      const qualified = (): NamePath[] =>
        [capitalise(type.definition.kind), ...qualifiersOf(roots)].map((word) => below(path, word));
      // Of two that come out alike, the outer one keeps the name, and then the one that fewer schemas describe.
      const rank = path.split(" ").length + roots.filter((root) => !isSynthetic(root)).length / 1000;
      return places.claim(names, rank, roots, qualified);
    });
    const settled = settle(claims, taken);
    entries.forEach(({ type, names }, index) => {
      type.name = settled[index]!;
      const isAsAsked = type.name === claims[index]!.names[0] || spellingsOf(names[0]!).includes(type.name);
      if (!isAsAsked) type.wanted = claims[index]!.names[0];
    });
    return [...taken, ...settled];
  };

  return {
    declared,
    derive(conjunction, names, form) {
      const known = derived.get(typeKeyOf(conjunction));
      if (known !== undefined) {
        if (byBrevity(names[0]!, known.names[0]!) < 0) known.names = names;
        return known.type;
      }
      const type = create(conjunction, "", false, () => definitionOf(form(), names[0]!));
      derived.set(typeKeyOf(conjunction), { type, names });
      return type;
    },
    isDerived: (conjunction) => derived.has(typeKeyOf(conjunction)),
    define() {
      for (const define of waiting) define();
      for (const [schema, type] of declared) {
        if (type.definition.kind === "alias") type.entry = type.definition.type.entry;
        const isPushedAside = type.declared && !schema.isCopy && type.name !== places.wanted(schema);
        if (isPushedAside) type.wanted = places.wanted(schema);
      }
      return conjunctions;
    },
    name(inUse) {
      const entries = groupBy(derived.values(), ({ type }) => inUse.has(type));
      const taken = nameAll(entries.get(true) ?? [], [...RESERVED_TYPE_NAMES, ...places.declared.values()]);
      nameAll(entries.get(false) ?? [], taken);
    },
  };
}
