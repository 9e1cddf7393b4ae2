import { conjunctionOf, pendingGroups, selfOf, type Conjunction } from "../../checks/conjunction.js";
import { unknownBranch } from "../../checks/keywords/unions.js";
import type { Schema } from "../../load/schema.js";

/** A type's schemas together. A variant has its branch among them, and what the other branches say is not about it. */
export function conjunctionOfType(roots: Schema[]): Conjunction {
  const chosen = pendingGroups(conjunctionOf(roots)).flatMap((group) => {
    const branch =
      roots.find(({ parent }) => parent?.schema === group.owner && parent.keyword === group.keyword) ??
      roots.find((root) => root === unknownBranch(group, selfOf(group.owner)));
    return branch === undefined ? [] : [[group.key, branch] as const];
  });
  return conjunctionOf(roots, new Map(chosen));
}
