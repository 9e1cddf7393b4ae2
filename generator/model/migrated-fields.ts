import { type Fields, follow, pathFor } from "../checks/rules/changes.js";
import type { Planner } from "../checks/planning.js";
import { type Static, unite } from "../checks/rules/types.js";
import type { MigrationStep } from "../load/contract.js";
import { faultAt } from "../load/fault.js";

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
    removed,
    set(key, place) {
      const path = pathFor(any, key);
      if (removedLater.some((gone) => gone.every((step, index) => path[index] === step))) return { path };
      for (const { name, type } of eitherWillDo ? [{ name: "", type: any }] : destinations) {
        const found = follow(type, path);
        if (!Array.isArray(found)) continue;
        const [message, fix] = found;
        const isElsewhere = !Array.isArray(follow(any, path));
        planner.faults.push(
          isElsewhere
            ? faultAt(place, `${name} declares no field ${JSON.stringify(key)}.`, 'Give the step a "type" that does.')
            : faultAt(place, message, fix),
        );
      }
      return { path };
    },
  };
}
