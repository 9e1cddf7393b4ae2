import { type Conjunction, expand, isSynthetic, pendingGroups } from "../checks/conjunction.js";
import { nonNullEntry } from "../checks/entry.js";
import { typesOf } from "../checks/inference.js";
import { ownNameOf } from "../checks/given-names.js";
import { namesFor } from "../checks/places.js";
import type { Planner } from "../checks/planning.js";
import type { Schema } from "../load/schema.js";
import { type Catalogue, type Form, FREE, refTo, typeKeyOf } from "./catalogue.js";
import { alternativesOf } from "./alternatives.js";
import { hasShapeOf, isMarked } from "./narrowing.js";
import { membersOf } from "./members.js";
import type { Definition, Shape } from "./model.js";
import type { Alternative, Modeller } from "./modelling.js";
import { itemsOf, mapOf, recordOf, tupleOf } from "./records.js";
import { enumOf, enumerationOf, scalarOf } from "./scalars.js";
import { unionOf } from "./unions.js";

/** Decides which form each value takes, and which forms need a type. `unionRoot` stays a union even while it has one branch. */
export function createModeller(planner: Planner, catalogue: Catalogue, unionRoot?: Schema): Modeller {
  const { places } = planner;
  const inProgress = new Set<string>();
  const named = (conjunction: Conjunction, names: string[], form: () => Form): Shape =>
    refTo(catalogue.derive(conjunction, names, form));

  const formOfAlternative = ({ conjunction, declared, nested, rest }: Alternative): Form => {
    if (declared !== undefined) return refTo(declared);
    if (nested) return (name) => unionOf(modeller, conjunction, alternativesOf(modeller, conjunction), name);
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
    const inner = apart(conjunction, "not null");
    const type = catalogue.derive(inner, names, () => union);
    type.entry = nonNullEntry(planner, conjunction);
    return refTo(type);
  };

  const formOf = (conjunction: Conjunction, names: string[]): Form => {
    const alternatives = alternativesOf(modeller, conjunction);
    const isNull = (alternative: Alternative): boolean =>
      alternative.rest === undefined &&
      alternative.declared === undefined &&
      typesOf(alternative.conjunction).join() === "null";
    const values = alternatives.filter((alternative) => !isNull(alternative));
    const [first] = values;
    if (first === undefined) return alternatives.length === 0 ? { kind: "any", why: "impossible" } : { kind: "null" };
    const union = (name: string): Definition => unionOf(modeller, conjunction, values, name);
    if (values.length < alternatives.length && !values.some(({ rest }) => rest === "free")) {
      const inner =
        values.length === 1
          ? modeller.shapeOfAlternative(first, names, conjunction.all)
          : withoutNull(conjunction, names, union);
      return inner.kind === "any" ? inner : { kind: "nullable", inner };
    }
    const isRoot = unionRoot !== undefined && conjunction.all.includes(unionRoot) && first.branches.length > 0;
    if (values.length > 1 || isRoot) return union;
    const marked = first.conjunction.all.some((schema) => isMarked(schema, []) && !conjunction.all.includes(schema));
    return marked ? modeller.shapeOfAlternative(first, names, conjunction.all) : formOfAlternative(first);
  };

  /** Works out a form, unless its conjunction is met again inside itself. */
  const unlessRecursive = (conjunction: Conjunction, form: () => Form): Form | undefined => {
    const key = typeKeyOf(conjunction);
    if (inProgress.has(key)) return undefined;
    inProgress.add(key);
    const found = form();
    inProgress.delete(key);
    return found;
  };

  /** A form stands in place, unless it needs a name, asks for one, or is recursive. */
  const place = (conjunction: Conjunction, names: string[], masked: Schema[], form: () => Form): Shape => {
    const isOwn = (schema: Schema): boolean =>
      isMarked(schema, masked) &&
      (schema.sensitive !== undefined || !masked.includes(schema) || conjunction.roots.includes(schema));
    const found = conjunction.all.some(isOwn) ? undefined : unlessRecursive(conjunction, form);
    const standsInPlace = typeof found === "object" && !catalogue.isDerived(conjunction);
    return standsInPlace ? found : named(conjunction, names, () => found ?? form());
  };

  const modeller: Modeller = {
    planner,
    untagged: new Map(),
    formOf,
    declaredFor(conjunction, masked = []) {
      const schema = conjunction.all.findLast(
        (candidate) => catalogue.declared.has(candidate) && hasShapeOf(candidate, conjunction, masked),
      );
      return schema && catalogue.declared.get(schema);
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
    shapeOfAlternative(alternative, names, masked) {
      if (alternative.declared !== undefined || alternative.rest === "free")
        return formOfAlternative(alternative) as Shape;
      const branch = alternative.branches.at(-1);
      // A schema that is written elsewhere is one type, wherever it is used.
      const isBorrowed =
        branch !== undefined && !isSynthetic(branch) && !["anyOf", "oneOf"].includes(branch.parent?.keyword ?? "");
      const target = branch?.refs?.length === 1 ? branch.refs[0] : isBorrowed ? branch : undefined;
      const isWhole =
        target !== undefined && typesOf(expand(target)).length === 1 && pendingGroups(expand(target)).length === 0;
      if (isWhole && hasShapeOf(target, alternative.conjunction, masked))
        return modeller.shapeOf(expand(target), masked);
      const own = branch === undefined || isSynthetic(branch) ? undefined : places.nameOf(branch);
      const titled = own !== undefined && ownNameOf(branch!) !== undefined && !own.includes(" ") ? [own] : [];
      // A sole alternative has the schemas of its whole, so without a key of its own it would look like recursion.
      const conjunction = apart(alternative.conjunction, "alternative");
      const marks = conjunction.all.filter((schema) => !masked.includes(schema) && isMarked(schema, []));
      const form = (): Form => formOfAlternative(alternative);
      const found = marks.length > 0 ? undefined : unlessRecursive(conjunction, form);
      return typeof found === "object"
        ? found
        : named(alternative.conjunction, [...titled, ...names], () => found ?? form());
    },
  };

  return modeller;
}

/** The same schemas, under a key of their own. */
function apart(conjunction: Conjunction, role: string): Conjunction {
  return { ...conjunction, key: `${conjunction.key} ${role}`, answers: undefined };
}
