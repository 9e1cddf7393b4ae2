import { remember } from "../load/maps.js";
import type { Schema, TypeName } from "../load/schema.js";
import { around, constrains, includedBy } from "../load/subschemas.js";

/**
 * The schemas that one value must satisfy together, with `$ref` and `allOf` flattened. The plan and the model both work on
 * these, so a property that two parts declare is one property.
 */
export interface Conjunction {
  roots: Schema[];
  /** The roots and all that they include, each after what it includes. */
  all: Schema[];
  /** Those of `all` that say something. */
  parts: Schema[];
  /** The branch taken, by the key of its group. It is among the roots. */
  chosen: ReadonlyMap<string, Schema>;
  /** Equal for conjunctions that have the same parts and choices. */
  key: string;
  /** Kept by `remembered`, for each question. */
  answers?: Map<unknown, unknown>;
}

/** One `anyOf` or `oneOf`. */
export interface Group {
  key: string;
  owner: Schema;
  keyword: "anyOf" | "oneOf";
  branches: Schema[];
}

const NO_CHOICES: ReadonlyMap<string, Schema> = new Map();
const singles = new WeakMap<Schema, Conjunction>();

export function conjunctionOf(roots: Schema[], chosen = NO_CHOICES): Conjunction {
  if (roots.length === 1 && chosen.size === 0) return expand(roots[0]!);
  return assemble(
    roots,
    roots.flatMap((root) => expand(root).all),
    chosen,
  );
}

/** The conjunction of one schema. */
export function expand(schema: Schema): Conjunction {
  return remember(singles, schema, () => {
    const roots = [schema];
    const included = includedBy(schema).flatMap((inner) => expand(inner).all);
    return assemble(roots, included.length === 0 ? roots : included.concat(roots), NO_CHOICES);
  });
}

function assemble(roots: Schema[], included: Schema[], chosen: Conjunction["chosen"]): Conjunction {
  const all = included.length > 1 ? [...new Set(included)] : included;
  const parts = all.every(constrains) ? all : all.filter(constrains);
  const ids = parts.map(({ id }) => id).sort((a, b) => a - b);
  return { roots, all, parts, chosen, key: [...ids, ...[...chosen.keys()].sort()].join() };
}

/** A schema together with those around it that apply to the same value. */
export function selfOf(schema: Schema): Conjunction {
  return conjunctionOf(around(schema).reverse());
}

export function groupsOf(owner: Schema): Group[] {
  if (owner.anyOf === undefined && owner.oneOf === undefined) return [];
  return (["anyOf", "oneOf"] as const).flatMap((keyword) => {
    const branches = owner[keyword];
    return branches === undefined ? [] : [{ key: `${owner.id}${keyword}`, owner, keyword, branches }];
  });
}

/** The groups whose branch is still to be chosen. */
export function pendingGroups({ parts, chosen }: Conjunction): Group[] {
  if (!parts.some(({ anyOf, oneOf }) => anyOf ?? oneOf)) return [];
  return parts.flatMap(groupsOf).filter(({ key }) => !chosen.has(key));
}

export function choose(conjunction: Conjunction, group: Group, branch: Schema): Conjunction {
  return conjunctionOf([...conjunction.roots, branch], new Map([...conjunction.chosen, [group.key, branch]]));
}

/** A schema that nobody wrote, standing where another does. Its ID is negative. */
export function synthesise({ graph, place, draft }: Schema, keywords: Partial<Schema>): Schema {
  graph.synthesised++;
  return { id: -graph.synthesised, graph, place, draft, ...keywords };
}

export function isSynthetic(schema: Schema): boolean {
  return schema.id < 0;
}

/** Like `synthesise`, but equal requests get one schema, which keeps the number of conjunctions finite. */
export function synthesiseOnce(like: Schema, key: string, keywords: () => Partial<Schema>): Schema {
  return remember(like.graph.reusable, `${like.place.file.path} ${key}`, () => synthesise(like, keywords()));
}

/** The values of `conjunction` that are of one type. */
export function restrict(conjunction: Conjunction, type: TypeName): Conjunction {
  const limit = synthesiseOnce(conjunction.parts[0] ?? conjunction.roots[0]!, type, () => ({ type: [type] }));
  return conjunctionOf([...conjunction.roots, limit], conjunction.chosen);
}

/** Keeps the answers to a question about conjunctions, which is mostly asked of the same few. */
export function remembered<T>(ask: (conjunction: Conjunction) => T): (conjunction: Conjunction) => T {
  return (conjunction) => {
    const answers = (conjunction.answers ??= new Map());
    if (!answers.has(ask)) answers.set(ask, ask(conjunction));
    return answers.get(ask) as T;
  };
}
