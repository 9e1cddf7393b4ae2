import type { Field, Shape } from "../../model/model.js";
import { structureOf, contentsOf } from "../../model/references.js";
import { both, type Pair, SIDES } from "../sides.js";
import type { Term, Terms } from "../../solver/term.js";

/** A member or an item, as two shapes hold it. */
export interface Part {
  step: string;
  /** An item's index. The last part stands for all later items too. */
  index?: number;
  shapes: Pair<Shape>;
  /** For a key that either shape declares. */
  fields?: Pair<Field | undefined>;
  /** The values that have such a part among `term`. */
  enclose(term: Term): Term;
}

/** The parts that a value can have under both shapes, neither of which is a union. */
export function partsOf(shapes: Pair<Shape>, terms: Terms): Part[] {
  const free = SIDES.map((side) => structureOf(shapes[side])).filter((structure) => structure.kind === "any");
  if (free.length === SIDES.length || free.some(({ why }) => why === "impossible")) return [];
  const contents = both((side) => contentsOf(shapes[side]));
  // A record's extras are only wrapped when it holds a secret, and a change to that secret is reported by itself.
  for (const side of SIDES)
    if (structureOf(shapes[side]).kind === "record")
      contents[side].extra &&= { ...contents[side].extra, heldAs: undefined };
  const keys = [...new Set([...contents.old.fields.keys(), ...contents.new.fields.keys()])];
  const length = Math.max(contents.old.items.length, contents.new.items.length);
  const parts = [
    ...keys.map((key) => ({
      step: key,
      shapes: both((side) => contents[side].fields.get(key)?.shape ?? contents[side].extra),
      fields: both((side) => contents[side].fields.get(key)),
      enclose: (term: Term) => terms.member(key, term),
    })),
    {
      step: "*",
      shapes: both((side) => contents[side].extra),
      enclose: (term: Term) => terms.some(terms.not(terms.among(keys)), term),
    },
    ...Array.from({ length: length + 1 }, (_, index) => ({
      step: index === length ? "*" : String(index),
      index,
      shapes: both((side) => contents[side].items[index] ?? contents[side].rest),
      enclose: (term: Term) => (index === length ? terms.count(index, term, 1) : terms.item(index, term)),
    })),
  ];
  return parts.filter((part) => part.shapes.old && part.shapes.new) as Part[];
}
