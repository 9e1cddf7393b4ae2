import { type Conjunction, expand, isSynthetic, pendingGroups } from "../checks/conjunction.js";
import { nonNullEntry, plainEntry } from "../checks/entry.js";
import { isSensitive, typesOf } from "../checks/facts.js";
import { capitalise, settle } from "../checks/names.js";
import { namesFor, originOf } from "../checks/places.js";
import type { Planner } from "../checks/planning.js";
import type { Schema } from "../load/schema.js";
import { leavesOf } from "./leaves.js";
import { hasShapeOf, isMarked } from "./likeness.js";
import { membersOf } from "./members.js";
import type { Definition, NamedType, Shape } from "./model.js";
import type { Leaf, Modeller } from "./modelling.js";
import { notesOf, writtenHere } from "./notes.js";
import { itemsOf, mapOf, recordOf, tupleOf } from "./records.js";
import { RESERVED_TYPE_NAMES } from "./reserved.js";
import { enumOf, enumerationOf, scalarOf } from "./scalars.js";
import { unionOf } from "./unions.js";

export interface Types {
  /** In name order. */
  all: NamedType[];
  conjunctions: ReadonlyMap<NamedType, Conjunction>;
  /** The type of each lifecycle's context. */
  contexts: ReadonlyMap<Schema, NamedType>;
}

/** A shape that can stand anywhere, or a definition that needs a name, given the name that it asks for. */
type Form = Shape | ((name: string) => Definition);

const FREE: Shape = { kind: "any", why: "free" };

export function refTo(type: NamedType): Shape {
  return { kind: "ref", type, boxed: false };
}

/** The declared types, and those that they need. `unionRoot` stays a union even while it has one branch. */
export function buildTypes(planner: Planner, unionRoot?: Schema): Types {
  const { places } = planner;
  const conjunctions = new Map<NamedType, Conjunction>();
  const derived = new Map<string, { type: NamedType; names: string[] }>();
  const waiting: (() => void)[] = [];
  const inProgress = new Set<string>();
  const isDeclared = (schema: Schema): boolean => places.declared.has(schema);

  const create = (conjunction: Conjunction, name: string, declared: boolean, define: () => Definition): NamedType => {
    const origin = declared
      ? conjunction.roots[0]!
      : (originOf(conjunction) ?? conjunction.roots.findLast((root) => !isSynthetic(root)) ?? conjunction.roots[0]!);
    const isUnknownVariant = [...conjunction.chosen.values()].some(
      (branch) => isSynthetic(branch) && branch.required !== undefined,
    );
    const { description, examples } = isUnknownVariant ? notesOf([]) : origin;
    const type: NamedType = {
      name,
      declared,
      schemas: conjunction.roots,
      source: places.fileOf(origin),
      // An inline schema's other notes are about the field that holds it.
      notes: declared ? notesOf(writtenHere([origin], isDeclared)) : { description, examples },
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

  const keyOf = ({ key, all }: Conjunction): string =>
    `${key} ${all
      .filter((schema) => isMarked(schema, []))
      .map(({ id }) => id)
      .join()}`;

  const named = (conjunction: Conjunction, names: string[], form: () => Form): Shape => {
    const key = keyOf(conjunction);
    const known = derived.get(key);
    if (known !== undefined) {
      if (
        names[0]!.length < known.names[0]!.length ||
        (names[0]!.length === known.names[0]!.length && names[0]! < known.names[0]!)
      )
        known.names = names;
      return refTo(known.type);
    }
    const type = create(conjunction, "", false, () => definitionOf(form(), names[0]!));
    derived.set(key, { type, names });
    return refTo(type);
  };

  const definitionOf = (form: Form, name: string): Definition =>
    typeof form === "function" ? form(name) : { kind: "wrapper", shape: form };

  const formOfLeaf = ({ conjunction, declared, nested, rest }: Leaf): Form => {
    if (declared !== undefined) return refTo(declared);
    if (nested) return (name) => unionOf(modeller, conjunction, leavesOf(modeller, conjunction), name);
    const [type] = typesOf(conjunction);
    if (rest === "free" || type === undefined) return FREE;
    if (type === "null") return { kind: "null" };
    if (type === "object") {
      const { fields, extra } = membersOf(conjunction);
      return fields.size === 0 && extra !== undefined
        ? mapOf(modeller, conjunction, extra)
        : (name) => recordOf(modeller, conjunction, name);
    }
    if (type === "array") {
      const { prefix, rest: item } = itemsOf(conjunction);
      if (prefix.length > 0) return () => tupleOf(modeller, conjunction);
      return { kind: "list", item: item === undefined ? { kind: "any", why: "impossible" } : modeller.shapeOf(item) };
    }
    const isEnum = (type === "string" || type === "integer") && enumerationOf(conjunction, type) !== undefined;
    return isEnum ? () => enumOf(conjunction, type) : scalarOf(conjunction, type);
  };

  /** The union inside a nullable, which can't hold the `null` that its schema allows. */
  const withoutNull = (conjunction: Conjunction, names: string[], union: Form): Shape => {
    const inner = { ...conjunction, key: `${conjunction.key} not null` };
    const shape = named(inner, names, () => union);
    if (shape.kind === "ref") shape.type.entry = nonNullEntry(planner, conjunction);
    return shape;
  };

  /** `names` are for the type inside a nullable. */
  const formOf = (conjunction: Conjunction, names: string[]): Form => {
    const leaves = leavesOf(modeller, conjunction);
    const isNull = (leaf: Leaf): boolean =>
      leaf.rest === undefined && leaf.declared === undefined && typesOf(leaf.conjunction).join() === "null";
    const values = leaves.filter((leaf) => !isNull(leaf));
    const [first] = values;
    if (first === undefined) return leaves.length === 0 ? { kind: "any", why: "impossible" } : { kind: "null" };
    const union = (name: string): Definition => unionOf(modeller, conjunction, values, name);
    if (values.length < leaves.length && !values.some(({ rest }) => rest === "free")) {
      const inner =
        values.length === 1
          ? modeller.shapeOfLeaf(first, names, conjunction.all)
          : withoutNull(conjunction, names, union);
      return inner.kind === "any" ? inner : { kind: "nullable", inner };
    }
    if (
      values.length > 1 ||
      (unionRoot !== undefined && conjunction.all.includes(unionRoot) && first.branches.length > 0)
    )
      return union;
    const marked = first.conjunction.all.some((schema) => isMarked(schema, []) && !conjunction.all.includes(schema));
    return marked ? modeller.shapeOfLeaf(first, names, conjunction.all) : formOfLeaf(first);
  };

  /** A form stands in place, unless it needs a name, asks for one, or is met again inside itself. */
  const place = (conjunction: Conjunction, names: string[], masked: Schema[], form: () => Form): Shape => {
    const key = keyOf(conjunction);
    const isOwn = (schema: Schema): boolean =>
      isMarked(schema, masked) &&
      (schema.sensitive !== undefined || !masked.includes(schema) || conjunction.roots.includes(schema));
    if (inProgress.has(key) || conjunction.all.some(isOwn)) return named(conjunction, names, form);
    inProgress.add(key);
    const found = form();
    inProgress.delete(key);
    return typeof found === "function" || derived.has(key) ? named(conjunction, names, () => found) : found;
  };

  const modeller: Modeller = {
    planner,
    declaredFor(conjunction, masked = []) {
      const schema = conjunction.all.findLast(
        (candidate) => isDeclared(candidate) && hasShapeOf(candidate, conjunction, masked),
      );
      return schema && declaredTypes.get(schema);
    },
    shapeOf(given, masked = [], name) {
      const declared = modeller.declaredFor(given, masked);
      if (declared !== undefined) return refTo(declared);
      if (given.roots.length === 0) return FREE;
      // Parts that only restrict a value share the type of the part that describes it.
      const base = given.all.length > 1 ? given.all.find((schema) => hasShapeOf(schema, given, [])) : undefined;
      const conjunction = base === undefined ? given : expand(base);
      const isMadeUp = name !== undefined && conjunction.roots.some(isSynthetic);
      const names = isMadeUp ? [name] : namesFor(places, conjunction);
      return place(conjunction, names, masked, () => formOf(conjunction, names));
    },
    shapeOfLeaf(leaf, names, masked) {
      if (leaf.declared !== undefined || leaf.rest === "free") return formOfLeaf(leaf) as Shape;
      const branch = leaf.branches.at(-1);
      // A schema that is written elsewhere is one type, wherever it is used.
      const isBorrowed =
        branch !== undefined && !isSynthetic(branch) && !["anyOf", "oneOf"].includes(branch.parent?.keyword ?? "");
      const target = branch?.refs?.length === 1 ? branch.refs[0] : isBorrowed ? branch : undefined;
      const isWhole =
        target !== undefined && typesOf(expand(target)).length === 1 && pendingGroups(expand(target)).length === 0;
      if (isWhole && hasShapeOf(target, leaf.conjunction, masked)) return modeller.shapeOf(expand(target), masked);
      const titled = branch?.title !== undefined && !isSynthetic(branch) ? [places.nameOf(branch)] : [];
      // The leaf of a conjunction that didn't come apart must not pass for that conjunction met again.
      const conjunction = { ...leaf.conjunction, key: `${leaf.conjunction.key} leaf` };
      const marks = conjunction.all.filter((schema) => !masked.includes(schema) && isMarked(schema, []));
      const form = (): Form => formOfLeaf(leaf);
      if (marks.length > 0 || inProgress.has(keyOf(conjunction)))
        return named(leaf.conjunction, [...titled, ...names], form);
      inProgress.add(keyOf(conjunction));
      const found = form();
      inProgress.delete(keyOf(conjunction));
      return typeof found === "function" ? named(leaf.conjunction, [...titled, ...names], () => found) : found;
    },
  };

  const defineDeclared = (schema: Schema, name: string): Definition => {
    const conjunction = expand(schema);
    const others = conjunction.all.filter((other) => other !== schema && isDeclared(other));
    const twin = others.find((other) => keyOf(expand(other)) === keyOf(conjunction));
    if (twin !== undefined) return { kind: "alias", type: declaredTypes.get(twin)! };
    return definitionOf(formOf(conjunction, [`${name}Value`]), name);
  };
  const declaredTypes = new Map(
    [...places.declared].map(([schema, name]) => [
      schema,
      create(expand(schema), name, true, () => defineDeclared(schema, name)),
    ]),
  );

  const contexts = new Map<Schema, NamedType>();
  for (const { lifecycle } of planner.contract.schemas) {
    if (lifecycle?.context === undefined) continue;
    const conjunction = expand(lifecycle.context);
    const exact = conjunction.all.findLast((schema) => isDeclared(schema) && expand(schema).key === conjunction.key);
    const names = namesFor(places, conjunction);
    const shape =
      exact === undefined
        ? named(conjunction, names, () => formOf(conjunction, names))
        : refTo(declaredTypes.get(exact)!);
    if (shape.kind === "ref") contexts.set(lifecycle.context, shape.type);
  }
  for (const define of waiting) define();

  for (const [schema, type] of declaredTypes) {
    if (type.definition.kind === "alias") type.entry = type.definition.type.entry;
    if (type.name !== places.wanted(schema)) type.wanted = places.wanted(schema);
  }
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
  return { all: [...conjunctions.keys()].sort((a, b) => (a.name < b.name ? -1 : 1)), conjunctions, contexts };
}
