import type { Field, Shape } from "../../model/model.js";
import { structureOf } from "../../model/references.js";
import { both, type Pair } from "../sides.js";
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

const FREE: Shape = { kind: "any", why: "free" };

/** The parts that a value can have under both shapes, neither of which is a union. */
export function partsOf(shapes: Pair<Shape>, terms: Terms): Part[] {
  const contents = both((side) => contentsOf(shapes[side]));
  if (contents.old.rest === FREE && contents.new.rest === FREE) return [];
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

function contentsOf(shape: Shape): { fields: Map<string, Field>; extra?: Shape; items: Shape[]; rest?: Shape } {
  const structure = structureOf(shape);
  const empty = { fields: new Map(), items: [] };
  switch (structure.kind) {
    case "any":
      return structure.why === "impossible" ? empty : { ...empty, extra: FREE, rest: FREE };
    case "map":
      return { ...empty, extra: structure.value };
    case "record": {
      // Extras are wrapped for the sake of a secret beside them, which answers for that.
      const extra = structure.extra && { ...structure.extra, heldAs: undefined };
      return { ...empty, fields: new Map(structure.fields.map((field) => [field.key, field])), extra };
    }
    case "list":
      return { ...empty, rest: structure.item };
    case "tuple":
      return { ...empty, items: structure.items.map((item) => item.shape), rest: structure.rest };
    default:
      return empty;
  }
}
