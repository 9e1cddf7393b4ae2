import type { Planner } from "../checks/planning.js";
import { type Fields, follow, pathFor } from "../checks/rules/changes.js";
import { type Node, parseExpression } from "../checks/rules/syntax.js";
import { type Static, unite, soleSort } from "../checks/rules/types.js";
import type { MigrationStep } from "../load/contract.js";
import { pointerOf } from "../load/json.js";

/** A type that a step may leave its documents in, as the current schemas describe it. */
export interface Destination {
  name: string;
  type: Static;
}

/**
 * The fields of a migration step. What it removes is in no schema any more. What it sets must be declared by each of its
 * destinations, or with `eitherWillDo` by one, unless a `later` step removes it again.
 */
export function migratedFields(
  planner: Planner,
  destinations: Destination[],
  eitherWillDo: boolean,
  later: MigrationStep[],
): Fields {
  const any = unite(destinations.map(({ type }) => type));
  // An old field's name may have had a dot in it.
  const removed = (key: string): string[][] =>
    pathFor(any, key).length > 1 ? [pathFor(any, key), [key]] : [pathFor(any, key)];
  const removedLater = later.flatMap(({ remove = [] }) => remove.flatMap(removed));
  return {
    removed(key, place) {
      const path = pathFor(any, key);
      const holders = [...path.keys()].slice(1).map((length) => follow(any, path.slice(0, length)));
      // What is a list now may have been an object, until a later step replaced it.
      const isReplaced = later.some(({ set = {} }) =>
        Object.keys(set).some((other) => pathFor(any, other)[0] === path[0]),
      );
      if (!isReplaced && holders.some((holder) => !Array.isArray(holder) && soleSort(holder) === "array")) {
        const fix = 'Give the items\' type a step of its own, with "embedded": true.';
        planner.refuse(place, `${JSON.stringify(key)} leads into a list, which a path doesn't enter.`, fix);
      }
      return removed(key);
    },
    set(key, place) {
      const path = pathFor(any, key);
      if (removedLater.some((gone) => gone.every((step, index) => path[index] === step))) return { path };
      for (const { name, type } of eitherWillDo ? [{ name: "", type: any }] : destinations) {
        const found = follow(type, path);
        if (!Array.isArray(found)) continue;
        const isElsewhere = !Array.isArray(follow(any, path));
        const lack = `${name} declares no field ${JSON.stringify(key)}.`;
        if (isElsewhere) planner.refuse(place, lack, 'Give the step a "type" that does.');
        else planner.refuse(place, ...found);
      }
      return { path };
    },
  };
}

/** The keys, as JSON Pointers, that a step writes by setting a field to a map literal. */
export function keysInLiterals(destination: Static, key: string, expression: string): string[] {
  const inside = (path: string[], node: Node): string[] =>
    (node.op === "map" ? node.entries : []).flatMap(([name, value]) =>
      name.op === "literal"
        ? [pointerOf([...path, String(name.value)]), ...inside([...path, String(name.value)], value)]
        : [],
    );
  return inside(pathFor(destination, key), parseExpression(expression));
}
