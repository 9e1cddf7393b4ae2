import { conjunctionOf } from "../checks/conjunction.js";
import { reachedFrom } from "../checks/roots.js";
import { canonical } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { refTo } from "../model/catalogue.js";
import type { Model, NamedType, Shape, Variant } from "../model/model.js";
import { shapesIn, contentsOf } from "../model/references.js";
import { type Equivalence, classOfAll } from "../solver/meaning/equivalence.js";
import { createMatching } from "./changes/matching.js";
import { type Pair, type Side, SIDES, both } from "./sides.js";

export type TypePair = Pair<NamedType>;

export interface Pairing {
  pairs: TypePair[];
  pairOf: Map<NamedType, TypePair>;
  /** The declared types of one side only that stand alone. Any other is judged as a part of the types that use it. */
  lone: Pair<NamedType[]>;
}

/** Types are the same if their names are; failing that, if they stand in the same place or body, or say the same. */
export function pairTypes(
  models: Pair<Model>,
  classOf: Equivalence,
  { bodies, heirs }: Record<"bodies" | "heirs", TypePair[]>,
): Pairing {
  const { pairs, join, joinBy } = createMatching(both((side) => models[side].types));
  let followed = 0;

  /** Pairs the types that paired types use in the same place, and then those that these use. */
  function joinByPlace(): void {
    for (; followed < pairs.length; followed++) {
      const places = both((side) => placesIn(pairs[followed]![side]));
      for (const [place, type] of places.old) join(type, places.new.get(place));
    }
  }

  for (const heir of heirs) join(heir.old, heir.new);
  joinBy(({ name }) => name);
  join(models.old.root, models.new.root);
  for (const body of bodies) join(body.old, body.new);
  joinByPlace();
  joinBy(({ name, schemas, declared }) => (declared ? classOfAll(schemas, classOf) : name));
  joinByPlace();
  const pairOf = new Map(pairs.flatMap((pair) => SIDES.map((side) => [pair[side], pair] as const)));
  return { pairs, pairOf, lone: both((side) => loneTypes(side, models[side], pairs, pairOf)) };
}

/** The named types that a type uses directly, by where it uses them. */
function placesIn(type: NamedType): Map<string, NamedType> {
  const { definition, transition } = type;
  const places = new Map<string, NamedType>(transition?.context ? [["context", transition.context]] : []);
  function visit(place: string, shape: Shape | undefined): void {
    if (shape?.kind === "ref") places.set(place, shape.type);
    else if (shape?.kind === "list") visit(`${place}[]`, shape.item);
    else if (shape?.kind === "map") visit(`${place}{}`, shape.value);
    else if (shape?.kind === "nullable") visit(place, shape.inner);
  }
  if (definition.kind === "wrapper" || definition.kind === "alias") visit("inner", shapesIn(definition)[0]);
  else if (definition.kind === "union")
    for (const variant of definition.variants) visit(variantKey(variant), variant.shape);
  else {
    const { fields, extra, items, rest } = contentsOf(refTo(type));
    for (const [key, { shape }] of fields) visit(JSON.stringify(key), shape);
    items.forEach((shape, index) => visit(String(index), shape));
    visit(definition.kind === "record" ? "extra" : "rest", extra ?? rest);
  }
  return places;
}

/** What a variant is known by across editions: its tags, if it has any. */
export function variantKey({ tags, name }: Variant): string {
  return tags === undefined ? name : `[${tags.map(canonical).sort()}]`;
}

function loneTypes(side: Side, model: Model, pairs: TypePair[], pairOf: Map<NamedType, TypePair>): NamedType[] {
  // A file that says nothing stops being a type when it gains its first definition, and nothing is lost by that.
  const isBlankFile = ({ schemas }: NamedType): boolean =>
    !schemas[0]!.parent && conjunctionOf(schemas).parts.length === 0;
  const unpaired = model.types.filter((type) => type.declared && !pairOf.has(type) && !isBlankFile(type));
  if (unpaired.length === 0) return [];
  const isIn = (reached: Set<Schema>, type: NamedType): boolean => type.schemas.every((schema) => reached.has(schema));
  const used = reachedFrom(pairs.flatMap((pair) => (isDeclared(pair) ? pair[side].schemas : [])));
  const unused = unpaired.filter((type) => !isIn(used, type));
  const reach = new Map(unused.map((type) => [type, reachedFrom(type.schemas)]));
  const serves = (part: NamedType, whole: NamedType): boolean =>
    isIn(reach.get(whole)!, part) && !isIn(reach.get(part)!, whole);
  return unused.filter((type) => !unused.some((other) => serves(type, other)));
}

/**
 * The pairs that are each judged by themselves: the declared types, and what no declared type would answer for. Those are
 * the envelopes' roots, the lifecycles' contexts and the `bodies`, even where each edition names another type for the part.
 */
export function comparedPairs(models: Pair<Model>, { pairs, pairOf }: Pairing, bodies: TypePair[]): TypePair[] {
  const compared = pairs.filter(isDeclared);
  const roots = both((side) => models[side].envelope?.root);
  const contexts = pairs.map((pair) => both((side) => pair[side].transition?.context));
  const others: TypePair[] = [];
  for (const { old, new: next } of [roots, ...contexts, ...bodies]) {
    if (!old || !next || (pairOf.get(old)?.new === next && isDeclared({ old, new: next }))) continue;
    if (!others.some((pair) => pair.old === old && pair.new === next)) others.push({ old, new: next });
  }
  return [...compared, ...others];
}

/** An inline type is compared as a part of the declared type that it is written in. */
function isDeclared(pair: TypePair): boolean {
  return pair.old.declared && pair.new.declared;
}
