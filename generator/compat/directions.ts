import { conjunctionOf } from "../checks/conjunction.js";
import type { Contract } from "../load/contract.js";
import { within } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import type { Schema } from "../load/schema.js";
import { inPlace, inside, subschemas } from "../load/subschemas.js";
import type { NamedType } from "../model/model.js";
import type { Finding } from "./changes/finding.js";
import type { TypePair } from "./pairing.js";
import { type Direction, DIRECTIONS, type Pair, type Side, SIDES, both } from "./sides.js";

export type Needs = readonly Direction[];

export interface Directions {
  /** Those of either edition: the peers of the old one still rely on theirs. */
  of(type: TypePair): Needs;
  /** Those of the contract's documents. */
  whole: Needs;
  /** The finding, if the type has lost a direction, in which later releases then go unchecked. */
  narrowing(type: TypePair): Finding[];
}

export function directionsOf(types: TypePair[], contracts: Pair<Contract>): Directions {
  const typesOf = (side: Side): NamedType[] => types.map((type) => type[side]);
  const uses = both((side) => needsFromUse(contracts[side]));
  const needs = both((side) => needsAmong(typesOf(side), (type) => uses[side](type) !== undefined));
  // A use that only one edition has comes or goes with a change to what holds the type.
  const isUsed = (type: TypePair, direction: Direction): boolean =>
    SIDES.every((side) => uses[side](type[side])?.includes(direction));
  const whole = SIDES.flatMap((side) => needsOfDocuments(typesOf(side)));
  return {
    of: (type) =>
      DIRECTIONS.filter(
        (direction) => isUsed(type, direction) || SIDES.some((side) => needs[side](type[side]).includes(direction)),
      ),
    whole: DIRECTIONS.filter((direction) => whole.includes(direction)),
    narrowing(type) {
      const lost = needs.old(type.old).find((direction) => !needs.new(type.new).includes(direction));
      const marked = markedAmong(type.new.schemas);
      // A direction that came from use goes with an operation, whose removal is a change of its own.
      if (lost === undefined || marked === undefined) return [];
      const isOwn = ownNeeds(type.old).includes(lost);
      const cause = isOwn
        ? `the x-direction is now "${marked.direction}"`
        : `no ${lost === "backward" ? "input" : "output"} holds it any more`;
      const message = `${cause}, so later releases are not checked ${lost}`;
      const place = within(marked.place, "x-direction");
      return [{ kind: "direction", path: [], message, place, atBest: "unproven", weakens: isOwn }];
    },
  };
}

/**
 * In an API description a type needs the directions of the bodies that hold it, and nothing if it only stands behind the
 * copy that a request has of it. Any other type goes by its `x-direction`.
 */
function needsFromUse({ operations }: Contract): (type: NamedType) => Needs | undefined {
  const bodies = operations.flatMap((operation) => operation.bodies);
  const held = DIRECTIONS.map((direction) => {
    const opposite = direction === "backward" ? "output" : "input";
    const schemas = bodies.filter((body) => body.direction !== opposite).map(({ schema }) => schema);
    return reachable(schemas, subschemas);
  });
  const places = new Set(held.flatMap((schemas) => [...schemas].map(({ place }) => place)));
  return ({ schemas }) =>
    places.has(schemas[0]!.place) && !markedAmong(schemas)
      ? DIRECTIONS.filter((_, index) => held[index]!.has(schemas[0]!))
      : undefined;
}

function markedAmong(schemas: Schema[]): Schema | undefined {
  return conjunctionOf(schemas).all.findLast(({ direction }) => direction);
}

function ownNeeds({ schemas }: NamedType): Needs {
  const mark = markedAmong(schemas)?.direction;
  return mark === undefined ? DIRECTIONS : [mark === "input" ? "backward" : "forward"];
}

/** A type also needs what the types that hold it need. A union that has no direction leaves that to the types that it offers. */
function needsAmong(types: NamedType[], goesByUse: (type: NamedType) => boolean): (type: NamedType) => Needs {
  const ownNeedsOf = (type: NamedType): Needs => (goesByUse(type) ? [] : ownNeeds(type));
  const roots = new Set(types.map(({ schemas }) => schemas[0]!));
  function heldBy({ schemas }: NamedType): Schema[] {
    if (markedAmong(schemas)) return schemas;
    return [...reachable(schemas, (part) => inPlace(part).filter((inner) => !roots.has(inner)))].flatMap(inside);
  }
  const held = DIRECTIONS.map((direction) =>
    reachable(types.filter((type) => ownNeedsOf(type).includes(direction)).flatMap(heldBy), subschemas),
  );
  return (type) =>
    DIRECTIONS.filter((direction, index) => ownNeedsOf(type).includes(direction) || held[index]!.has(type.schemas[0]!));
}

/** An unmarked type has no say if it is a part of a marked one, or a choice of marked ones. */
function needsOfDocuments(types: NamedType[]): Direction[] {
  const parts = reachable(
    types.flatMap(({ schemas }) => (markedAmong(schemas) ? schemas : [])),
    subschemas,
  );
  const defers = ({ schemas, definition }: NamedType): boolean =>
    parts.has(schemas[0]!) ||
    (definition.kind === "union" && definition.variants.every((one) => one.unknown || markedAmong(one.schemas)));
  return types.flatMap((type) => (markedAmong(type.schemas) || !defers(type) ? ownNeeds(type) : []));
}
